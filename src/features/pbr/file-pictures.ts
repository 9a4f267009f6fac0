import { CompressedTexture } from '../../gpu/model-textures.js';
import { Picture } from '../../gpu/picture.js';
import { ownUploads } from '../../gpu/textures.js';
import { getOrAdd } from '../../support/collections.js';
import type { Sampled } from '../material/index.js';
import type { ModelImage, ModelMap } from './model-material.js';

const plain = new WeakMap<ModelImage, Picture>();
const srgb = new WeakMap<ModelImage, Picture>();

export function pictureOf(image: ModelImage, isSrgb: boolean): Picture {
  return getOrAdd(isSrgb ? srgb : plain, image, () => {
    const isCompressed = 'levels' in image;
    const picture = new Picture(isCompressed ? [] : [image], image.width, image.height);
    picture.isSrgb = isSrgb;
    if (isCompressed) ownUploads.set(picture, (device) => new CompressedTexture(device, image, isSrgb));
    return picture;
  });
}

export function sampled(
  image: Picture,
  filter: ModelMap['filter'],
  wrap: ModelMap['wrap'] = ['clamp', 'clamp'],
): Sampled {
  return { image, wrap, filter, isLoading: false, flipY: false, fit: 'fill' };
}
