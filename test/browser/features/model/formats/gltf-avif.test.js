import { imageFile } from '../../../support/gltf-files.js';
import { takeError } from '../../../support/harness.js';
import {
  BLUE,
  expectColor,
  GREEN,
  pictureOf,
  pixelAtClip,
  RED,
  WHITE,
  YELLOW,
} from '../../../support/pixels.js';
import { oneSquare } from '../../../support/sample-models.js';
import { showSource } from '../../../support/show-model.js';

/** 16 × 16 pixels in the four `QUARTERS`, from libavif 0.11.1: `avifenc --min 0 --max 0 -y 444`. */
const BASE64 =
  'AAAAIGZ0eXBhdmlmAAAAAGF2aWZtaWYxbWlhZk1BMUEAAADybWV0YQAAAAAAAAAoaGRscgAAAAAAAAAAcGljdAAAAAAAAAAAAAAAAGxpYmF2aWYAAAAADnBpdG0AAAAAAAEAAAAeaWxvYwAAAABEAAABAAEAAAABAAABGgAAACgAAAAoaWluZgAAAAAAAQAAABppbmZlAgAAAAABAABhdjAxQ29sb3IAAAAAamlwcnAAAABLaXBjbwAAABRpc3BlAAAAAAAAABAAAAAQAAAAEHBpeGkAAAAAAwgICAAAAAxhdjFDgSAAAAAAABNjb2xybmNseAABAA0ABoAAAAAXaXBtYQAAAAAAAAABAAEEAQKDBAAAADBtZGF0EgAKCDgM/9hAQ0GkMhpEAACsd5x/r+Nmpf9NQvkjE1v6SdozTxlEsA==';
const AVIF = Uint8Array.from(atob(BASE64), (letter) => letter.charCodeAt(0));
const QUARTERS = [RED, GREEN, BLUE, [200, 120, 40]];
/** Fails to decode in every browser, as a whole file does in one that lacks the codec. */
const UNREADABLE = AVIF.subarray(0, 100);

const hasAvif = await Object.assign(new Image(), { src: `data:image/avif;base64,${BASE64}` })
  .decode()
  .then(
    () => true,
    () => false,
  );

async function expectQuarters(avif, fallback, colors) {
  const source = await oneSquare((file) => {
    if (!fallback) file.require('EXT_texture_avif');
    const extensions = { EXT_texture_avif: { source: file.image(avif, 'image/avif') } };
    const index = file.add('textures', { source: fallback && file.image(fallback), extensions });
    return { material: file.unlit([1, 1, 1, 1], { index }) };
  });
  const picture = await pictureOf(await showSource(source));
  colors.forEach((color, i) => expectColor(pixelAtClip(picture, (i % 2) - 0.5, 0.5 - (i >> 1)), color, 3));
}

describe('an AVIF texture', () => {
  const plain = () => imageFile([['yellow']]);

  it('is shown in place of the plain image, wherever the browser decodes AVIF', async () => {
    await expectQuarters(AVIF, await plain(), hasAvif ? QUARTERS : [YELLOW]);
  });

  it('gives way to the plain image where it cannot be decoded', async () => {
    await expectQuarters(UNREADABLE, await plain(), [YELLOW]);
  });

  it('is named in an error where there is no other image, and the shape still shows', async () => {
    await expectQuarters(UNREADABLE, undefined, [WHITE]);
    takeError('load-failed', 'the browser cannot decode the texture "images[0]" (AVIF)');
  });
});
