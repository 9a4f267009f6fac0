// What the page's textures add to the built-in material.

import { BUMPING } from '../../../../glsl/bumping.js';
import { outline } from '../../../../glsl/outline.js';
import { Picture } from '../../../../gpu/picture.js';
import { NONE } from '../../../../support/collections.js';
import { toLines } from '../../../../values/shader-source.js';
import {
  COLOR_MAP,
  mapSampler,
  mapUv,
  when,
  type Material,
  type MaterialChunk,
  type ProgramContext,
  type ProgramOptions,
  type Sampled,
} from '../../../material/index.js';

export const MAP_IS_PREMULTIPLIED = 'gle_mapIsPremultiplied';
export const FIT_ASPECT = 'gle_fitAspect';

/** The texture whose `fit` shapes a screen or a plane: the colour map, or else one that the shader names. */
export function fittedTexture({ textures, code }: Material, shape: string | undefined): Sampled | undefined {
  if (shape !== 'screen' && shape !== 'plane') return undefined;
  for (const [name, texture] of textures) {
    const isUsed = name === COLOR_MAP || (code?.fragment && outline(code.fragment).words.has(name));
    if (isUsed && texture.image && texture.fit !== 'fill') return texture;
  }
  return undefined;
}

/** Cover crops the picture, and contain shrinks the surface. */
function fitChunk(fit: string, isScreen: boolean): MaterialChunk {
  const aspect = isScreen
    ? 'gle_resolution.x / gle_resolution.y'
    : 'length(gle_model[0]) / length(gle_model[1])';
  return {
    key: fit,
    vertex: toLines(`uniform float ${FIT_ASPECT};`),
    beforeVaryings: `float gle_wider = ${aspect} / ${FIT_ASPECT};
  ${fit === 'cover' ? 'gle_uv = (gle_uv - .5) * min(vec2(gle_wider, 1. / gle_wider), 1.) + .5;' : 'gle_point.xy *= min(vec2(1. / gle_wider, gle_wider), 1.);'}`,
  };
}

function mapsChunk({ textures, pbr }: Material, options: ProgramOptions): MaterialChunk {
  const { maps } = options;
  const transformed = (options.transformedMaps = maps.filter((map) => textures.get(map)!.transform));
  const colorMap =
    maps.includes(COLOR_MAP) && !textures.get(COLOR_MAP)!.isMirror && textures.get(COLOR_MAP)!.image;
  const texelOf = (map: string): string => `texture(${mapSampler(map)}, ${mapUv(options, map)})`;
  // A file's material has its own way with normal maps and with alpha.
  const isBumped = maps.includes('normal') && !pbr;
  return {
    key: '',
    fragment: toLines(`uniform sampler2D ${maps.map(mapSampler).join()}; uniform bool ${MAP_IS_PREMULTIPLIED};
${transformed.map((map) => `uniform mat3 ${mapSampler(map)}Transform;`).join('')}
vec4 gle_straight(vec4 texel) {
  return ${MAP_IS_PREMULTIPLIED} && texel.a > 0. ? vec4(texel.rgb / min(texel.a, 1.), texel.a) : texel;
}
${when(isBumped, BUMPING)}`),
    lookUp: (map) =>
      maps.includes(map) ? `${when(map === COLOR_MAP, 'gle_straight')}(${texelOf(map)})` : undefined,
    afterPoint: when(
      isBumped,
      `pointNormal = bumped(pointNormal, ${texelOf('normal')}.xyz * 2. - 1., ${mapUv(options, 'normal')});`,
    ),
    usesAlpha: !pbr?.ownsAlpha && !!colorMap && (!(colorMap instanceof Picture) || colorMap.hasAlpha),
  };
}

export function textureChunks({ material, options }: ProgramContext): MaterialChunk[] {
  const fit = fittedTexture(material, options.shape)?.fit;
  material.pbr?.addMaps?.(options, material.textures);
  return [
    ...(options.maps.length ? [mapsChunk(material, options)] : NONE),
    ...(fit ? [fitChunk(fit, options.shape === 'screen')] : NONE),
  ];
}
