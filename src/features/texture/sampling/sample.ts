import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { Picture } from '../../../gpu/picture.js';
import { isInteger, samplerTypeOf } from '../../../gpu/sampler-types.js';
import { NONE } from '../../../support/collections.js';
import { isShader, type Sampled } from '../../material/index.js';
import { TextureNode } from '../texture-node.js';
import { uvTransformOf } from './uv-transform.js';

/**
 * Follows `src="#id"` from texture to texture, to the one that has the picture. Each sampling option comes from the
 * first texture in the chain that sets it.
 */
export function sample(texture: TextureNode): Sampled {
  const seen = new Set<TextureNode>();
  let last = texture;
  let { wrap, filter, flipY, fit } = texture;
  while (!last.isLayer && last.content instanceof TextureNode && !seen.has(last)) {
    seen.add(last);
    last = last.content;
    wrap ??= last.wrap;
    filter ??= last.filter;
    flipY ??= last.flipY;
    fit ??= last.fit;
  }
  const isCycle = seen.has(last);
  texture.owner.report(
    'alias',
    isCycle ? new Diagnostic('reference-cycle', `src="${texture.src}" leads back to itself.`) : undefined,
  );
  const origin = isCycle || last.isSwitchedOff ? undefined : last;
  const image = origin?.isLayer ? origin : origin?.content;
  const picture = image instanceof Picture ? image : undefined;
  const chain = [...seen, last];
  const reader = picture ? undefined : chain.find(({ output }) => output);
  const format = reader?.format ?? (picture ?? last).format;
  const samplerType = picture ? picture.samplerType : samplerTypeOf(last.type, format);
  const isImage = !!picture && !ArrayBuffer.isView(picture.faces[0]) && !samplerType?.endsWith('3D');
  const isTransformed = chain.some((link) => link.isTransformed);
  const usual = picture?.usualSampling?.(texture);
  const sampled: Sampled = {
    image,
    isLoading: !image && !!origin?.isLoading,
    samplerType,
    format,
    output: reader?.output,
    wrap: wrap ?? usual?.wrap ?? (isTransformed ? ['repeat', 'repeat'] : ['clamp', 'clamp']),
    filter: isInteger(format)
      ? 'nearest'
      : (filter ?? usual?.filter ?? (isImage && !picture.isLive ? 'mipmap' : 'linear')),
    flipY: flipY ?? usual?.flipY ?? (isImage && !samplerType?.endsWith('Cube')),
    fit: fit ?? 'fill',
    isMirror: origin?.isMirror,
    transform: isTransformed ? uvTransformOf(chain) : undefined,
  };
  // A drawn texture's shader may decide its format.
  const codes = picture
    ? NONE
    : (image as TextureNode | undefined)?.resources.filter(isShader).map(({ code }) => code?.id);
  sampled.key = [
    image?.id,
    samplerType,
    format,
    sampled.output,
    codes,
    sampled.isLoading,
    sampled.wrap,
    sampled.filter,
    sampled.flipY,
    sampled.fit,
    !sampled.isMirror,
    // A transform is read as it is drawn, so that animating it rebuilds nothing.
    chain.map((link) => link.isTransformed && link.id).filter(Boolean),
  ].join();
  return sampled;
}
