import { Holdings } from '../../gpu/cache.js';
import { Picture } from '../../gpu/picture.js';
import { ownUploads, PictureTexture } from '../../gpu/textures.js';
import { Chunk } from '../../kernel/chunk.js';
import { getOrAdd } from '../../support/collections.js';
import { pictureOf, type ModelImage } from '../pbr/index.js';

/** What `uprightPictureOf` needs by the time that its picture is drawn. */
export const TURNING = new Chunk('shaders on models', () => import('../../gpu/turned-over.js'));

const upright = new WeakMap<ModelImage, Picture>();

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
