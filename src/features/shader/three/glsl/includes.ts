// What three.js's `#include <name>` lines do in a ShaderMaterial, under the names that three.js gives to the results.

import { FRAG_COLOR } from '../../../../glsl/names.js';

/** A vec3 for the output's includes: whether they apply, the index of the canvas's tone curve, and its exposure. */
export const OUTPUT = 'gle_threeOutput';
export const ENCODE = 'gle_threeEncode';
export const GRADE = 'gle_threeGrade';

const once = (guard: string, code: string): string => `#ifndef ${guard}
#define ${guard}
${code}
#endif`;

const under = (macro: string, code: string): string => `#ifdef ${macro}
${code}
#endif`;

const schlick = (type: string): string => `${type} F_Schlick(${type} head, float edge, float cosine) {
  return mix(head, ${type}(edge), exp2(-cosine * (5.55473 * cosine + 6.98316)));
}`;

const COMMON = `#define PI 3.141592653589793
#define PI2 6.283185307179586
#define PI_HALF 1.5707963267948966
#define RECIPROCAL_PI 0.3183098861837907
#define RECIPROCAL_PI2 0.15915494309189535
#define EPSILON 1e-6
#ifndef saturate
#define saturate(x) clamp(x, 0., 1.)
#endif
#define whiteComplement(x) (1. - saturate(x))
struct IncidentLight { vec3 color, direction; bool visible; };
struct ReflectedLight { vec3 directDiffuse, directSpecular, indirectDiffuse, indirectSpecular; };
float pow2(float x) { return x * x; }
vec3 pow2(vec3 x) { return x * x; }
float pow3(float x) { return pow2(x) * x; }
float pow4(float x) { return pow2(pow2(x)); }
float max3(vec3 x) { return max(x.r, max(x.g, x.b)); }
float average(vec3 x) { return (x.r + x.g + x.b) / 3.; }
float rand(vec2 seed) { return fract(43758.5453 * sin(mod(dot(seed, vec2(12.9898, 78.233)), PI))); }
float precisionSafeLength(vec3 x) { return length(x); }
vec3 transformDirection(vec3 way, mat4 m) { return normalize(mat3(m) * way); }
vec3 inverseTransformDirection(vec3 way, mat4 m) { return normalize(way * mat3(m)); }
#define transformDirectionByInverseViewMatrix inverseTransformDirection
#define transformNormalByInverseViewMatrix inverseTransformDirection
bool isPerspectiveMatrix(mat4 m) { return m[2].w == -1.; }
vec2 equirectUv(vec3 way) { return .5 + vec2(atan(way.z, way.x) / PI2, asin(clamp(way.y, -1., 1.)) / PI); }
vec3 BRDF_Lambert(vec3 albedo) { return albedo / PI; }
${schlick('float')}
${schlick('vec3')}`;

/** A packed depth is four digits in base 256. The first three are stored as bytes, and the last as a fraction. */
const PACKING = `vec3 packNormalToRGB(vec3 way) { return .5 + .5 * normalize(way); }
vec3 unpackRGBToNormal(vec3 texel) { return 2. * texel - 1.; }
vec4 packDepthToRGBA(float depth) {
  vec4 shifted = max(depth, 0.) * vec4(256, 65536, 16777216, 16777216);
  return depth >= 1. ? vec4(1) : vec4(mod(floor(shifted.rgb), 256.) / 255., fract(shifted.a));
}
float unpackRGBAToDepth(vec4 texel) { return dot(texel, vec4(255. / vec3(256, 65536, 16777216), 1. / 16777216.)); }
float viewZToOrthographicDepth(float z, float near, float far) { return (-z - near) / (far - near); }
float orthographicDepthToViewZ(float depth, float near, float far) { return -mix(near, far, depth); }
float viewZToPerspectiveDepth(float z, float near, float far) { return (1. + near / z) * far / (far - near); }
float perspectiveDepthToViewZ(float depth, float near, float far) { return -near * far / mix(far, near, depth); }`;

// The output's includes use the wrapper's name for the colour, so that they do not count as writes to its alpha.
const COLOR = `${FRAG_COLOR}.rgb`;
const ENCODING = `${COLOR} = ${ENCODE}(${COLOR});`;
const UV_VARYING = under('USE_UV', 'varying vec2 vUv;');
const COLOR_VARYING = under('USE_COLOR', 'varying vec4 vColor;');
const NORMAL_VARYING = 'varying vec3 vNormal;';

export const INCLUDES = new Map(
  Object.entries({
    common: once('GLE_COMMON', COMMON),
    packing: once('GLE_PACKING', PACKING),

    uv_pars_vertex: UV_VARYING,
    color_pars_vertex: COLOR_VARYING,
    normal_pars_vertex: NORMAL_VARYING,
    uv_vertex: under('USE_UV', 'vUv = uv;'),
    color_vertex: under('USE_COLOR', 'vColor = vec4(color, 1);'),
    beginnormal_vertex: 'vec3 objectNormal = normal;',
    defaultnormal_vertex: 'vec3 transformedNormal = normalMatrix * objectNormal;',
    normal_vertex: 'vNormal = normalize(transformedNormal);',
    begin_vertex: 'vec3 transformed = position;',
    project_vertex: `vec4 mvPosition = modelViewMatrix * vec4(transformed, 1);
gl_Position = projectionMatrix * mvPosition;`,

    uv_pars_fragment: UV_VARYING,
    color_pars_fragment: COLOR_VARYING,
    normal_pars_fragment: NORMAL_VARYING,
    alphatest_pars_fragment: under('USE_ALPHATEST', 'uniform float alphaTest;'),
    color_fragment: under('USE_COLOR', 'diffuseColor *= vColor;'),
    alphatest_fragment: under('USE_ALPHATEST', 'if (diffuseColor.a < alphaTest) discard;'),
    tonemapping_fragment: `${COLOR} = ${GRADE}(${COLOR});`,
    colorspace_fragment: ENCODING,
    encodings_fragment: ENCODING,
    dithering_fragment: under(
      'DITHERING',
      `${COLOR} += (.5 - rand(gl_FragCoord.xy)) * vec3(1, -1, 1) / 255.;`,
    ),
  }),
);

for (const name of ['opaque_fragment', 'output_fragment'])
  INCLUDES.set(
    name,
    `${under('OPAQUE', 'diffuseColor.a = 1.;')}
gl_FragColor = vec4(outgoingLight, diffuseColor.a);`,
  );

/**
 * These add nothing: the wrapper does their work for every shader (fog, clipping, skinning, morphing, batching and
 * blending), or it has no counterpart, or what they declare comes with the first call.
 */
export const DONE_ELSEWHERE =
  /^(fog|clipping_planes|logdepthbuf|skin(ning|base|normal)|morph(target|normal|color|instance)|batching|premultiplied_alpha|worldpos|(dithering|tonemapping|colorspace|encodings)_pars)(_pars)?_(vertex|fragment)$/;
