// A material may have 19 maps, and a phone has 16 texture units in all. Where the maps would not fit,
// the 14 maps of glTF's extensions become the layers of two array textures: one of colours, and one of data.

import { Picture } from '../../gpu/picture.js';
import { TextureStack, type StackLayer } from '../../gpu/texture-stack.js';
import { ownUploads } from '../../gpu/textures.js';
import { getOrAdd } from '../../support/collections.js';
import { Interned } from '../../support/identity.js';
import type { ProgramOptions, Sampled } from '../material/index.js';
import { sampled } from './file-pictures.js';
import { isCoreMap, type MapLayout, type MaterialLayout } from './glsl/file-chunk.js';

/** The texture units that WebGL 2 guarantees. Every GPU is held to this, so that all draw the same picture. */
const UNITS = 16;
/** For instance data, poses, morph targets, the transmission backdrop, and two for ordering translucent meshes. */
const UNITS_RESERVED = 6;

export function isShortOfUnits({ maps }: MaterialLayout, options: ProgramOptions): boolean {
  const own = new Set(Object.values(maps).map((map) => map!.sampler)).size;
  const lights =
    options.lighting?.glsl
      .match(/\buniform\b[^;]*\bu?sampler[^;]*/g)
      ?.join()
      .split(',').length ?? 0;
  return own + options.maps.length + lights + (options.lateSamplers ?? 0) + UNITS_RESERVED > UNITS;
}

/** All layers share one repeating, linear sampler, so the shader does each map's own wrapping and filtering. */
const LAYER_LOOKUP = `
vec4 layerAt(highp sampler2DArray stack, float layer, vec2 uv, bvec2 mirrors, bvec2 repeats, vec2 nearestSize, float hasMipmaps) {
  vec2 size = vec2(textureSize(stack, 0)), across = dFdx(uv) * hasMipmaps, up = dFdy(uv) * hasMipmaps;
  vec2 edge = min(.5 * exp2(ceil(log2(max(1., max(length(across * size), length(up * size)))))) / size, .5);
  uv = mix(clamp(mix(uv, 1. - abs(mod(uv, 2.) - 1.), mirrors), edge, 1. - edge), uv, repeats);
  if (nearestSize.x > 0.) uv = (floor(uv * nearestSize) + .5) / nearestSize;
  return textureGrad(stack, vec3(uv, layer), across, up);
}`;

function readerOf(stack: string, index: number, { picture, wrap, filter }: StackLayer): MapLayout['read'] {
  const wraps = ['mirror', 'repeat'].map((kind) => `bvec2(${wrap.map((each) => each === kind).join()})`);
  const nearestSize = filter.startsWith('nearest') ? `${picture.width}, ${picture.height}` : 0;
  return (uv) =>
    `layerAt(${stack}, ${index}., ${uv}, ${wraps.join()}, vec2(${nearestSize}), ${Number(filter.endsWith('mipmap'))}.)`;
}

/** Interned, so that the primitives of one material share its array textures. */
const pictures = new Interned<Picture>();

function pictureOfStack(layers: StackLayer[]): Picture {
  return pictures.get(layers.map(({ picture, wrap, filter }) => [picture.id, wrap, filter]).join(), () => {
    const picture = new Picture([], 1, 1);
    ownUploads.set(picture, (device) => new TextureStack(device, layers));
    return picture;
  });
}

/** A layout that reads array textures, which are added to `textures`. They cost nothing until sampled. */
export function stackMaps(layout: MaterialLayout, textures: Map<string, Sampled>): MaterialLayout {
  const maps = { ...layout.maps };
  const stacks = new Map<string, Map<string, StackLayer>>();
  for (const [name, map] of Object.entries(maps)) {
    if (!map || isCoreMap(name)) continue;
    const { image, wrap, filter } = textures.get(map.sampler)!;
    const layer = { picture: image as Picture, wrap, filter };
    const stack = layer.picture.isSrgb ? 'gle_colorStack' : 'gle_dataStack';
    const layers = getOrAdd(stacks, stack, () => new Map<string, StackLayer>()).set(map.sampler, layer);
    maps[name] = { ...map, read: readerOf(stack, [...layers.keys()].indexOf(map.sampler), layer) };
  }
  let declarations = layout.layers!.declarations + LAYER_LOOKUP;
  for (const [stack, layers] of stacks) {
    const picture = pictureOfStack([...layers.values()]);
    textures.set(stack, {
      ...sampled(picture, 'mipmap', ['repeat', 'repeat']),
      samplerType: 'sampler2DArray',
    });
    declarations += `\nuniform highp sampler2DArray ${stack};`;
  }
  return { ...layout, maps, layers: { ...layout.layers!, declarations } };
}
