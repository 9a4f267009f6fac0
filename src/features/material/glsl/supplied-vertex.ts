import { STUDIO } from '../../../glsl/lighting.js';
import { declared, isShadertoy, outline, type Variable } from '../../../glsl/outline.js';
import { SURFACE_UV } from '../../../glsl/program-types.js';
import { getOrAdd } from '../../../support/collections.js';
import { toLines, type ShaderSource } from '../../../values/shader-source.js';
import { matchAttribute } from '../../../values/supplied-names.js';
import { FIT_ASPECT, optionsKey, when, type ProgramOptions } from './program-options.js';

// The vertex stage for a shader that has none. Its inputs are bound by name, as an author's are.

/** View-space varyings, which only the built-in fragment stage asks for. */
const OWN_VARYINGS: Record<string, string> = {
  gle_viewPosition: 'gle_modelView * gle_point',
  gle_viewNormal: 'normalize(gle_normalMatrix * gle_aNormal)',
};

const UNIFORMS = {
  gle_modelViewProjection: 'mat4',
  gle_model: 'mat4',
  gle_modelView: 'mat4',
  gle_normalMatrix: 'mat3',
  gle_worldNormalMatrix: 'mat3',
  gle_resolution: 'vec2',
  gle_pixelRatio: 'float',
  gle_pointSize: 'float',
  [FIT_ASPECT]: 'float',
};

function varyingValue({ name, type }: Variable): string | undefined {
  if (Object.hasOwn(OWN_VARYINGS, name)) return OWN_VARYINGS[name];
  // GLSL Sandbox's varying: centred, and one unit high.
  if (name === 'surfacePosition') return '(gle_aUv - .5) * vec2(gle_resolution.x / gle_resolution.y, 1)';
  switch (matchAttribute(name, type)) {
    case 'position':
      return 'gle_model * gle_point';
    case 'normal':
      return 'vec4(normalize(gle_worldNormalMatrix * gle_aNormal), 0)';
    case 'uv':
      return 'vec4(gle_uv, 0, 1)';
    case 'color':
      return 'gle_aColor';
    default:
      return undefined;
  }
}

/** Cover crops the picture, and contain shrinks the surface. */
function fitting({ fit, isScreen }: ProgramOptions): string {
  if (fit === 'fill') return '';
  const aspect = isScreen
    ? 'gle_resolution.x / gle_resolution.y'
    : 'length(gle_model[0]) / length(gle_model[1])';
  return `float gle_wider = ${aspect} / ${FIT_ASPECT};
${fit === 'cover' ? 'gle_uv = (gle_uv - .5) * min(vec2(gle_wider, 1. / gle_wider), 1.) + .5;' : 'gle_point.xy *= min(vec2(1. / gle_wider, gle_wider), 1.);'}`;
}

/** Clips a segment to the near plane, then offsets this corner in screen space. A line's width is its point size. */
function thickening({ hasOffsets, isScreen }: ProgramOptions): string {
  return `vec4 gle_far = ${when(!isScreen, 'gle_modelViewProjection * ')}(gle_aOtherEnd${when(hasOffsets, ' + vec4(gle_aOffset, 0)')}), gle_near = gl_Position;
float gle_here = gle_near.z + gle_near.w, gle_there = gle_far.z + gle_far.w;
if (gle_here < 0. != gle_there < 0.) {
  vec4 gle_cut = mix(gle_near, gle_far, gle_here / (gle_here - gle_there));
  if (gle_here < 0.) gl_Position = gle_near = vec4(gle_cut.xy, -gle_cut.w, gle_cut.w); else gle_far = gle_cut;
}
vec2 gle_way = (gle_far.xy / gle_far.w - gle_near.xy / gle_near.w) * gle_resolution;
gle_way = gle_way == vec2(0) ? vec2(gl_VertexID % 10 < 5 ? 1 : -1, 0) : normalize(gle_way);
gl_Position.xy += mat2(gle_way, -gle_way.y, gle_way.x) * gle_aCorner * gle_pointSize / gle_resolution * gle_near.w;`;
}

function vertexText(fragment: ShaderSource, options: ProgramOptions): string {
  const parsed = outline(fragment);
  const wanted = declared(parsed, 'varying', 'in');
  if (isShadertoy(parsed) && options.hasUvs && !options.isScreen)
    wanted.push({ name: SURFACE_UV, type: 'vec2' });
  const fed = [...new Map(wanted.filter(varyingValue).map((varying) => [varying.name, varying])).values()];
  const assignments = fed
    .map((varying) => `${varying.name} = ${varying.type}(${varyingValue(varying)});`)
    .join('\n');
  const main = `void main() {
vec4 gle_point = gle_aPosition;
vec2 gle_uv = ${assignments.includes('gle_uv') ? 'gle_aUv' : 'vec2(0)'};
${when(options.hasOffsets, 'gle_point.xyz += gle_aOffset * gle_point.w;')}
${fitting(options)}
${assignments}
${when(options.hasPointSizes, 'gl_PointSize = gle_aPointSize * gle_pixelRatio;')}
gl_Position = ${when(!options.isScreen, 'gle_modelViewProjection * ')}gle_point;
${when(options.isThickLines, thickening(options))}
}`;
  const isFlat = (name: string): boolean =>
    parsed.statements.some(
      ({ names, start }) => names.includes(name) && parsed.code.startsWith('flat', start),
    );
  return `in vec4 gle_aPosition, gle_aOtherEnd; in vec3 gle_aNormal, gle_aOffset; in vec2 gle_aUv, gle_aCorner; in float gle_aPointSize;
${when(main.includes('gle_aColor'), 'in vec4 gle_aColor;')}
${Object.entries(UNIFORMS)
  .map(([name, type]) => when(RegExp(`${name}\\b`).test(main), `uniform ${type} ${name};`))
  .join('')}
${fed.map(({ name, type }) => `${when(isFlat(name), 'flat ')}out ${type} ${name};`).join('')}
${main}`;
}

const vertexStages = new WeakMap<ShaderSource, Map<string, ShaderSource>>();

/** A vertex stage that transforms the mesh, and writes the varyings that `fragment` declares. */
export function suppliedVertex(fragment: ShaderSource, options: ProgramOptions): ShaderSource {
  const variants = getOrAdd(vertexStages, fragment, () => new Map());
  return getOrAdd(variants, optionsKey({ ...options, lighting: STUDIO }), () =>
    toLines(vertexText(fragment, options)),
  );
}
