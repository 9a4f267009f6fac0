import { BUMPING, COLOR_SPACES, seenNormal, SURFACE_POINT, TONE_MAPPING } from '../../../glsl/lighting.js';
import { declared, outline, type Variable } from '../../../glsl/outline.js';
import { SURFACE_UV } from '../../../glsl/program-types.js';
import { Interned } from '../../../support/identity.js';
import { toLines, type ShaderSource } from '../../../values/shader-source.js';
import { matchAttribute } from '../../../values/supplied-names.js';
import {
  MAP_IS_PREMULTIPLIED,
  MAP_SAMPLER,
  mapSampler,
  optionsKey,
  when,
  type ProgramOptions,
} from './program-options.js';

// The built-in material. It is an ordinary shader, whose inputs are bound by name as an author's are.

const lookUp = (map: string): string => `texture(${mapSampler(map)}, gle_mapUv())`;

function shadingCode({ shading, maps }: ProgramOptions): string {
  return `vec4 metalRough = ${maps.includes('metalness-roughness') ? lookUp('metalness-roughness') : 'vec4(1)'};
beginPoint(toLinear(surface.rgb), gle_metalness * metalRough.b, gle_roughness * metalRough.g, ${seenNormal(shading)});
${when(maps.includes('normal'), `pointNormal = bumped(pointNormal, ${lookUp('normal')}.xyz * 2. - 1., gle_mapUv());`)}
${when(maps.includes('occlusion'), `pointOcclusion = ${lookUp('occlusion')}.r;`)}
surface.rgb = toSrgb(toneMap(shade() + toLinear(glow)));`;
}

function fragmentText(
  options: ProgramOptions,
  color: Variable | undefined,
  uv: Variable | undefined,
): string {
  const { shading, maps } = options;
  const isLit = shading !== 'unlit';
  return `uniform vec4 gle_color;
uniform vec3 gle_emissive;
${when(color, `in ${color?.type} ${color?.name};`)}
${when(uv, `in ${uv?.type} ${uv?.name}; uniform sampler2D ${maps.map(mapSampler).join()}; uniform bool ${MAP_IS_PREMULTIPLIED};`)}
${when(isLit, 'uniform float gle_metalness, gle_roughness;')}
${when(shading === 'smooth', 'in vec3 gle_viewNormal;')}
vec4 gle_vertexColor() { return ${color ? `gle_widen(${color.name})` : 'vec4(1)'}; }
vec2 gle_mapUv() { return ${uv ? `${uv.name}.xy` : 'vec2(0)'}; }
${when(isLit, COLOR_SPACES + TONE_MAPPING + SURFACE_POINT + when(maps.includes('normal'), BUMPING) + options.lighting.glsl)}
void main() {
vec4 surface = ${color && !options.hasColors ? '' : 'gle_color * '}gle_vertexColor();
vec3 glow = gle_emissive${when(maps.includes('emissive'), ` * ${lookUp('emissive')}.rgb`)};
${when(
  maps.includes(''),
  `vec4 texel = texture(${MAP_SAMPLER}, gle_mapUv());
if (${MAP_IS_PREMULTIPLIED} && texel.a > 0.) texel.rgb /= min(texel.a, 1.);
surface *= texel;`,
)}
${isLit ? shadingCode(options) : 'surface.rgb += glow;'}
${when(options.isRoundPoints, 'if (distance(gl_PointCoord, vec2(.5)) > .5) discard;')}
gl_FragColor = surface;
}`;
}

const stages = new Interned<ShaderSource>();

/** The built-in fragment stage. After an author's vertex stage it is unlit, and uses the varyings that are on offer. */
export function suppliedFragment(vertex: ShaderSource | undefined, options: ProgramOptions): ShaderSource {
  const offered = vertex
    ? declared(outline(vertex), 'varying', 'out')
    : [
        { name: SURFACE_UV, type: 'vec2' },
        ...(options.hasColors ? [{ name: 'gle_vColor', type: 'vec4' }] : []),
      ];
  const find = (role: string): Variable | undefined =>
    offered.find(({ name, type }) => matchAttribute(name, type) === role);
  const color = find('color');
  const uv = options.maps.length ? find('uv') : undefined;
  const key = optionsKey(options) + JSON.stringify([color, uv]);
  return stages.get(key, () => toLines(fragmentText(uv ? options : { ...options, maps: [] }, color, uv)));
}
