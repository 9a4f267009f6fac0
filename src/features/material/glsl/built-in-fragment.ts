// The built-in material, for the page's meshes and for a file's. It is an ordinary shader, whose inputs are bound by
// name as an author's are.

import { COLOR_SPACES, seenNormal, STUDIO, SURFACE_POINT, TONE_MAPPING } from '../../../glsl/lighting.js';
import { declared, outline, type Variable } from '../../../glsl/outline.js';
import { SURFACE_UV } from '../../../glsl/program-types.js';
import { NONE } from '../../../support/collections.js';
import { Interned } from '../../../support/identity.js';
import type { ShaderSource } from '../../../values/shader-source.js';
import { matchAttribute } from '../../../values/supplied-names.js';
import { hook, stageLines, when, type ProgramOptions } from './program-options.js';

function mainText(options: ProgramOptions, isTinted: boolean, hasMaps: boolean): string {
  const { shading, chunks, isRoundPoints } = options;
  const lookUp = (map: string): string =>
    (hasMaps &&
      chunks.reduce<string | undefined>((texel, chunk) => chunk.lookUp?.(map, texel) ?? texel, undefined)) ||
    'vec4(1)';
  // A page's colours multiply in sRGB, as in CSS. A file's multiply in linear light, as glTF says.
  const isLinear = chunks.some((chunk) => chunk.isLinear);
  const [early, late] = isLinear ? ['toLinear', ''] : ['', 'toLinear'];
  const lit = `surface.rgb = ${late}(surface.rgb); glow = ${late}(glow);
  vec4 metalRough = ${lookUp('metalness-roughness')};
  float rough = gle_roughness * metalRough.g;
  ${hook(options, 'beforePoint')}
  beginPoint(surface.rgb, gle_metalness * metalRough.b, rough, ${seenNormal(shading)});
  ${hook(options, 'afterPoint')}
  pointOcclusion = ${lookUp('occlusion')}.r;
  ${hook(options, 'beforeLight')}
  vec3 light = shade() + glow;
  ${hook(options, 'afterLight')}
  surface.rgb = toSrgb(toneMap(light));`;
  return `void main() {
  vec4 texel = ${lookUp('')} * gle_vertexColor();
  vec4 surface = ${when(isTinted, `vec4(${early}(gle_color.rgb), gle_color.a) * `)}texel;
  vec3 glow = ${early}(gle_emissive) * ${lookUp('emissive')}.rgb;
  ${hook(options, 'afterBase')}
  ${shading === 'unlit' ? `surface.rgb = ${when(isLinear, 'toSrgb')}(surface.rgb + glow);` : lit}
  ${hook(options, 'atEnd')}
  ${when(isRoundPoints, 'if (distance(gl_PointCoord, vec2(.5)) > .5) discard;')}
  gl_FragColor = surface;
}`;
}

const stages = new Interned<ShaderSource>();

/** The built-in fragment stage. After an author's vertex stage it is unlit, and uses the varyings that are on offer. */
export function builtInFragment(vertex: ShaderSource | undefined, options: ProgramOptions): ShaderSource {
  const { shading, chunks, hasColors, maps, lighting = STUDIO } = options;
  const offered = vertex
    ? declared(outline(vertex), 'varying', 'out')
    : [{ name: SURFACE_UV, type: 'vec2' }, ...(hasColors ? [{ name: 'gle_vColor', type: 'vec4' }] : [])];
  const find = (role: string): Variable | undefined =>
    offered.find(({ name, type }) => matchAttribute(name, type) === role);
  const color = find('color');
  const uv = maps.length ? find('uv') : undefined;
  const isLit = shading !== 'unlit';
  // An author's colour varying on a mesh without vertex colours already holds the mesh's colour.
  const main = mainText(options, !color || !!hasColors, !vertex || !!uv);
  const added = chunks.flatMap(({ fragment = NONE }) => fragment.map(({ text }) => text)).join('\n');
  const varyings = chunks
    .flatMap(({ varyings = {} }) => Object.entries(varyings))
    .map(([name, [type]]) =>
      when(name !== color?.name && (added + main).includes(name), `in ${type} ${name};`),
    );
  const head = `uniform vec4 gle_color;
uniform vec3 gle_emissive;
${varyings.join('')}${when(color, `in ${color?.type} ${color?.name};`)}${when(uv, `in ${uv?.type} ${uv?.name};`)}
${when(shading === 'smooth', 'in vec3 gle_viewNormal;')}
vec4 gle_vertexColor() { return ${color ? `gle_widen(${color.name})` : 'vec4(1)'}; }
vec2 gle_mapUv() { return ${uv ? `${uv.name}.xy` : 'vec2(0)'}; }
${when(isLit || chunks.length, COLOR_SPACES)}
${when(isLit, `uniform float gle_metalness, gle_roughness;${TONE_MAPPING}${SURFACE_POINT}`)}`;
  const tail = `${when(isLit, lighting.glsl)}
${main}`;
  return stages.get(head + added + tail, () => stageLines(options, 'fragment', head, tail));
}
