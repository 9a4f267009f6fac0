import { Picture } from '../../../gpu/picture.js';
import type { ProgramUniform } from '../../../gpu/program.js';
import { looseForms } from '../../../values/supplied-names.js';
import {
  COLOR_MAP,
  MAP_SAMPLER,
  numbers,
  type ProgramContext,
  type UniformBinding,
} from '../../material/index.js';
import { isEffectBinding } from './effect-inputs.js';
import { MAP_NAMES } from './float-sampling.js';
import { FIT_ASPECT, fittedTexture, MAP_IS_PREMULTIPLIED } from './glsl/maps.js';
import { sourceOf } from './texture-bindings.js';
import { uvTransformOf } from './uv-transform.js';

interface Sized {
  readonly width: number;
  readonly height: number;
  readonly depth?: number;
}

/** What a sampler shows, or would if the shader read it: a shader may ask only for its size. */
function shownBy(sampler: string, { frame, material, textures }: ProgramContext): Sized | undefined {
  const binding = textures.find(({ name }) => name === sampler);
  if (binding) return isEffectBinding(binding) ? binding.texture() : binding.source;
  const image = material.textures.get(sampler)?.image;
  return image && sourceOf(image, frame);
}

/** Reads uniforms that describe textures: `<sampler>Size`, `<sampler>Resolution` and Shadertoy's channel arrays. */
export function textureFacts(
  { name, type }: ProgramUniform,
  context: ProgramContext,
): UniformBinding['read'] | undefined {
  const { frame, material, textures, options } = context;
  if (name === MAP_IS_PREMULTIPLIED) {
    const map = textures.find((binding) => binding.name === MAP_SAMPLER);
    return () => numbers(Number(!!map?.texture().isPremultiplied));
  }
  if (name === FIT_ASPECT) {
    const shown = sourceOf(fittedTexture(material, options.shape)!.image!, frame);
    return () => numbers(shown.width / shown.height || 1);
  }
  if (name === 'iChannelResolution' || name === 'iChannelTime') {
    const channels = (): (Sized | undefined)[] =>
      [0, 1, 2, 3].map((channel) => shownBy(`iChannel${channel}`, context));
    return name === 'iChannelTime'
      ? () => channels().map((shown) => (shown instanceof Picture ? shown.playbackTime : 0))
      : () => channels().flatMap((shown) => [shown?.width ?? 0, shown?.height ?? 0, shown?.depth ?? 1]);
  }
  if (!/^i?vec[23]$/.test(type.name)) return undefined;
  const stem = /^(.+)(?:size|resolution)$/.exec(looseForms(name)[0])?.[1];
  const sampler = [...textures.map((binding) => binding.name), ...material.textures.keys()].find(
    (other) => looseForms(other)[0] === stem,
  );
  if (!sampler) return undefined;
  return () => {
    const shown = shownBy(sampler, context);
    return numbers(shown?.width ?? 0, shown?.height ?? 0, shown?.depth ?? 1);
  };
}

/** Binds `mat3 <sampler>Transform`, which takes a surface's uvs to those of the sampler's picture. */
export function bindTransform(
  uniform: ProgramUniform,
  { material, textures }: ProgramContext,
): UniformBinding | undefined {
  const sampler = uniform.type.name === 'mat3' && /^(.+?)_?transform$/i.exec(uniform.name)?.[1];
  if (!sampler || !textures.some(({ name }) => name === sampler)) return undefined;
  const sampled =
    material.textures.get(MAP_NAMES.get(sampler) ?? sampler) ?? material.textures.get(COLOR_MAP);
  const { follows, matrix } = sampled?.transform ?? uvTransformOf([]);
  return { uniform, follows, read: matrix };
}
