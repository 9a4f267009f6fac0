import { Picture } from '../../../gpu/picture.js';
import type { ProgramUniform } from '../../../gpu/program.js';
import { numbers } from '../../../kernel/frame/supplied-values.js';
import { looseForms } from '../../../values/supplied-names.js';
import { FIT_ASPECT, MAP_IS_PREMULTIPLIED, MAP_SAMPLER } from '../../material/glsl/program-options.js';
import { fittedTexture } from '../../mesh/batching/batch-program.js';
import type { UniformBinding, UniformContext } from '../../mesh/batching/uniform-bindings.js';

interface Sized {
  readonly width: number;
  readonly height: number;
}

/** What a sampler shows, or would if the shader read it: a shader may ask only for its size. */
function shownBy(sampler: string, { pass, material, textures }: UniformContext): Sized | undefined {
  const binding = textures.find(({ name }) => name === sampler);
  if (binding) return binding.source;
  const image = material.textures.get(sampler)?.image;
  return image && pass.sourceOf(image);
}

/** Reads uniforms that describe textures: `<sampler>Size`, `<sampler>Resolution` and Shadertoy's channel arrays. */
export function textureFacts(
  { name, type }: ProgramUniform,
  context: UniformContext,
): UniformBinding['read'] | undefined {
  const { pass, material, textures, shape } = context;
  if (name === MAP_IS_PREMULTIPLIED) {
    const map = textures.find((binding) => binding.name === MAP_SAMPLER);
    return () => numbers(Number(!!map?.texture().isPremultiplied));
  }
  if (name === FIT_ASPECT) {
    const shown = pass.sourceOf(fittedTexture(material, shape)!.image!);
    return () => numbers(shown.width / shown.height || 1);
  }
  if (name === 'iChannelResolution' || name === 'iChannelTime') {
    const channels = [0, 1, 2, 3].map((channel) => shownBy(`iChannel${channel}`, context));
    return name === 'iChannelTime'
      ? () => channels.map((shown) => (shown instanceof Picture ? shown.playbackTime : 0))
      : () => channels.flatMap((shown) => [shown?.width ?? 0, shown?.height ?? 0, 1]);
  }
  if (!/^(vec[23]|ivec2)$/.test(type.name)) return undefined;
  const stem = /^(.+)(?:size|resolution)$/.exec(looseForms(name)[0])?.[1];
  const sampler = [...textures.map((binding) => binding.name), ...material.textures.keys()].find(
    (other) => looseForms(other)[0] === stem,
  );
  if (!sampler) return undefined;
  const shown = shownBy(sampler, context);
  return () => numbers(shown?.width ?? 0, shown?.height ?? 0, 1);
}
