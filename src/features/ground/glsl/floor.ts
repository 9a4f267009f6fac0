import {
  beamCode,
  beamDeclarations,
  LIGHT_DATA,
  VECTORS_PER_LIGHT,
  type LightLayout,
} from '../../light/index.js';

const BEAMS = ['directional', 'point', 'spot'];

/** The share of the direct light on the floor that meshes block. A light that is too faint to matter casts little. */
function blockedLight(lights: readonly LightLayout[]): string {
  if (lights.every(({ shadowLayer }) => shadowLayer === undefined)) return 'float blocked() { return 0.; }';
  const terms = lights.map(({ type }, index) => {
    if (!BEAMS.includes(type)) return '';
    const { arrival, unshadowed = '1.' } = beamCode(lights, index);
    return `${arrival}
strength *= max(dot(pointFaceNormal, toLight), 0.) * dot(${LIGHT_DATA}[${index * VECTORS_PER_LIGHT}].rgb, vec3(1. / 3.));
sum += strength * vec2(1. - ${unshadowed}, 1);`;
  });
  return `${beamDeclarations(lights)}
float blocked() {
  vec2 sum = vec2(0);
  vec3 toLight;
  float distance, strength;
  ${terms.join('\n')}
  return .7 * sum.x / max(sum.y, .25);
}`;
}

/**
 * Finds where each pixel's ray meets the floor, in view space, so that the floor has no edge and no plane clips it. Its
 * depth is a little too far, so that a mesh that lies in the floor covers it. The shadow fades towards the picture's
 * edge, which would otherwise show on the page.
 */
export const floorGlsl = (lights: readonly LightLayout[]): string => `
uniform mat4 projection, toMap;
uniform vec4 plane, shadow;
vec3 gle_viewPosition, pointFaceNormal;
${blockedLight(lights)}
void main() {
  vec2 aside = (2. * uv - 1. + projection[2].xy) / vec2(projection[0].x, projection[1].y);
  bool isFlat = projection[3].w == 1.;
  vec3 eye = isFlat ? vec3(aside, 0) : vec3(0), ray = vec3(isFlat ? vec2(0) : aside, -1);
  float falling = -dot(plane.xyz, ray), along = dot(plane, vec4(eye, 1)) / falling;
  if (falling < 1e-5 || (along <= 0. && !isFlat)) discard;
  gle_viewPosition = eye + along * ray;
  pointFaceNormal = plane.xyz;
  vec2 at = (toMap * vec4(gle_viewPosition, 1)).xy * .5 + .5;
  float dark = 1. - (1. - textureLod(source, at, 0.).r) * (1. - blocked());
  vec2 inside = smoothstep(0., .06, min(uv, 1. - uv));
  dark *= inside.x * inside.y;
  if (dark < .002) discard;
  vec4 clip = projection * vec4(gle_viewPosition + .002 * abs(along) * ray, 1);
  gl_FragDepth = clamp(clip.z / clip.w * .5 + .5, 0., 1.);
  result = vec4(shadow.rgb, shadow.a * dark);
}`;
