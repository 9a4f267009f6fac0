import { Interned } from '../support/identity.js';
import { toLines, type ShaderSource } from '../values/shader-source.js';
import { matchAttribute } from '../values/supplied-names.js';
import { BUMPING, COLOR_SPACES, seenNormal, SPOT, TONE_MAPPING } from './lighting.js';
import { declared, outline, type Variable } from './outline.js';
import { SURFACE_UV } from './program-source.js';
import { MAP_IS_PREMULTIPLIED, MAP_SAMPLER, mapSampler, surfaceKey, when, type Surface } from './surface.js';

// The built-in material. It is an ordinary shader, fed by name in the same way as an author's.

const lookUp = (map: string): string => `texture(${mapSampler(map)}, gle_mapUv())`;

function shadingCode({ shading, maps }: Surface): string {
  return `vec4 finish = ${maps.includes('metalness-roughness') ? lookUp('metalness-roughness') : 'vec4(1)'};
beginSpot(toLinear(surface.rgb), gle_metalness * finish.b, gle_roughness * finish.g, ${seenNormal(shading)});
${when(maps.includes('normal'), `spotNormal = bumped(spotNormal, ${lookUp('normal')}.xyz * 2. - 1., gle_mapUv());`)}
${when(maps.includes('occlusion'), `spotOcclusion = ${lookUp('occlusion')}.r;`)}
surface.rgb = toSrgb(toneMap(shade() + toLinear(glow)));`;
}

function fragmentText(surface: Surface, color: Variable | undefined, uv: Variable | undefined): string {
  const { shading, maps } = surface;
  const isLit = shading !== 'unlit';
  return `uniform vec4 gle_color;
uniform vec3 gle_emissive;
${when(color, `in ${color?.type} ${color?.name};`)}
${when(uv, `in ${uv?.type} ${uv?.name}; uniform sampler2D ${maps.map(mapSampler).join()}; uniform bool ${MAP_IS_PREMULTIPLIED};`)}
${when(isLit, 'uniform float gle_metalness, gle_roughness;')}
${when(shading === 'smooth', 'in vec3 gle_viewNormal;')}
vec4 gle_vertexColor() { return ${color ? `gle_widen(${color.name})` : 'vec4(1)'}; }
vec2 gle_mapUv() { return ${uv ? `${uv.name}.xy` : 'vec2(0)'}; }
${when(isLit, COLOR_SPACES + TONE_MAPPING + SPOT + when(maps.includes('normal'), BUMPING) + surface.lighting.glsl)}
void main() {
vec4 surface = ${color && !surface.hasColors ? '' : 'gle_color * '}gle_vertexColor();
vec3 glow = gle_emissive${when(maps.includes('emissive'), ` * ${lookUp('emissive')}.rgb`)};
${when(
  maps.includes(''),
  `vec4 texel = texture(${MAP_SAMPLER}, gle_mapUv());
if (${MAP_IS_PREMULTIPLIED} && texel.a > 0.) texel.rgb /= min(texel.a, 1.);
surface *= texel;`,
)}
${isLit ? shadingCode(surface) : 'surface.rgb += glow;'}
${when(surface.isRoundPoints, 'if (distance(gl_PointCoord, vec2(.5)) > .5) discard;')}
gl_FragColor = surface;
}`;
}

const stages = new Interned<ShaderSource>();

/** After an author's vertex stage it is unlit, and uses whichever varyings that offers. */
export function suppliedFragment(vertex: ShaderSource | undefined, surface: Surface): ShaderSource {
  const offered = vertex
    ? declared(outline(vertex), 'varying', 'out')
    : [
        { name: SURFACE_UV, type: 'vec2' },
        ...(surface.hasColors ? [{ name: 'gle_vColor', type: 'vec4' }] : []),
      ];
  const find = (role: string): Variable | undefined =>
    offered.find(({ name, type }) => matchAttribute(name, type) === role);
  const color = find('color');
  const uv = surface.maps.length ? find('uv') : undefined;
  const key = surfaceKey(surface) + JSON.stringify([color, uv]);
  return stages.get(key, () => toLines(fragmentText(uv ? surface : { ...surface, maps: [] }, color, uv)));
}
