import { Holdings } from '../../../gpu/cache.js';
import { CompressedTexture } from '../../../gpu/model-textures.js';
import { Picture } from '../../../gpu/picture.js';
import { ownUploads, PictureTexture } from '../../../gpu/textures.js';
import { Chunk } from '../../../kernel/chunk.js';
import { getOrAdd } from '../../../support/collections.js';
import type { Sampled } from '../../material/index.js';
import type { ModelImage, ModelMap } from '../model-material.js';

/** What `uprightPictureOf` needs by the time that its picture is drawn. */
export const TURNING = new Chunk('shaders on models', () => import('../../../gpu/turned-over.js'));

const plain = new WeakMap<ModelImage, Picture>();
const srgb = new WeakMap<ModelImage, Picture>();
const upright = new WeakMap<ModelImage, Picture>();

export function pictureOf(image: ModelImage, isSrgb: boolean): Picture {
  return getOrAdd(isSrgb ? srgb : plain, image, () => {
    const isCompressed = 'levels' in image;
    const picture = new Picture(isCompressed ? [] : [image], image.width, image.height);
    picture.isSrgb = isSrgb;
    if (isCompressed) ownUploads.set(picture, (device) => new CompressedTexture(device, image, isSrgb));
    return picture;
  });
}

/** A flipped copy of an image whose top row is at v = 0, to match what a `<gl-texture>` would hold. */
export function uprightPictureOf(image: ModelImage): Picture {
  return getOrAdd(upright, image, () => {
    const { width, height } = image;
    const picture = new Picture([], width, height);
    ownUploads.set(picture, (device) => {
      if (!TURNING.module) return undefined;
      const briefly = new Holdings();
      const source = PictureTexture.take(briefly, device, pictureOf(image, false), false, false);
      briefly.release();
      return TURNING.module.turnedOver(device, source, width, height);
    });
    return picture;
  });
}

export function sampled(
  image: Picture,
  filter: ModelMap['filter'],
  wrap: ModelMap['wrap'] = ['clamp', 'clamp'],
): Sampled {
  return { image, wrap, filter, isLoading: false, isCube: false, flipY: false, fit: 'fill' };
}
