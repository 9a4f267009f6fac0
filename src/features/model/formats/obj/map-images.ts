import { checkPixels } from '../../../../diagnostics/pixel-limit.js';
import { scratchContext } from '../../../../support/canvas-2d.js';
import { inSteps, type Reading } from '../reading.js';

// MTL keeps opacity, roughness, metalness and height in separate images. This module repacks them as glTF does.

const [RED, GREEN, BLUE, ALPHA] = [0, 1, 2, 3];
const SAMPLE_SIDE = 16;
/** MTL gives heights no unit. The range from black to white is taken as this share of the image's width. */
const BUMP_DEPTH = 1 / 100;

function texelsOf(image: ImageBitmap, width: number, height: number): Uint8ClampedArray<ArrayBuffer> {
  checkPixels(width, height);
  const context = scratchContext(width, height);
  context.drawImage(image, 0, 0, width, height);
  return context.getImageData(0, 0, width, height).data;
}

const toImage = (texels: Uint8ClampedArray<ArrayBuffer>, width: number): Promise<ImageBitmap> =>
  createImageBitmap(new ImageData(texels, width), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });

function hasAlpha(texels: Uint8ClampedArray): boolean {
  for (let at = ALPHA; at < texels.length; at += 4) if (texels[at] < 255) return true;
  return false;
}

/** `base`, or white, with the grey of each other image in one channel. An opacity image may use its own alpha. */
async function pack(
  base: ImageBitmap | undefined,
  channels: [channel: number, image: ImageBitmap | undefined][],
  reading: Reading,
): Promise<ImageBitmap> {
  const images = [base, ...channels.map(([, image]) => image)].filter((image) => !!image);
  const { width, height } = images.reduce((a, b) => (b.width * b.height > a.width * a.height ? b : a));
  checkPixels(width, height);
  const texels = base ? texelsOf(base, width, height) : new Uint8ClampedArray(4 * width * height).fill(255);
  for (const [channel, image] of channels) {
    if (!image) continue;
    const source = texelsOf(image, width, height);
    const from = channel === ALPHA && hasAlpha(source) ? ALPHA : GREEN;
    await inSteps(reading, width * height, (start, end) => {
      for (let at = 4 * start; at < 4 * end; at += 4) texels[at + channel] = source[at + from];
    });
  }
  return toImage(texels, width);
}

export const withOpacity = async (
  color: ImageBitmap | undefined,
  opacity: ImageBitmap,
  reading: Reading,
): Promise<ImageBitmap> => (color === opacity ? color : pack(color, [[ALPHA, opacity]], reading));

export const metallicRoughness = (
  metallic: ImageBitmap | undefined,
  roughness: ImageBitmap | undefined,
  reading: Reading,
): Promise<ImageBitmap> =>
  pack(
    undefined,
    [
      [BLUE, metallic],
      [GREEN, roughness],
    ],
    reading,
  );

/** A height map is grey, and a normal map is mostly the pale blue that encodes 0 0 1. */
function holdsNormals(image: ImageBitmap): boolean {
  const texels = texelsOf(image, SAMPLE_SIDE, SAMPLE_SIDE);
  let blueness = 0;
  for (let at = 0; at < texels.length; at += 4)
    blueness += texels[at + BLUE] - (texels[at + RED] + texels[at + GREEN]) / 2;
  return blueness / SAMPLE_SIDE ** 2 > 32;
}

/** A bump map should hold heights, but Blender and others put normal maps there. */
export async function bumpsToNormals(image: ImageBitmap, reading: Reading): Promise<ImageBitmap> {
  if (holdsNormals(image)) return image;
  const { width, height } = image;
  const heights = texelsOf(image, width, height);
  const heightAt = (x: number, y: number): number =>
    heights[4 * (((y + height) % height) * width + ((x + width) % width)) + GREEN];
  const steepness = (BUMP_DEPTH * width) / (2 * 255);
  const normals = new Uint8ClampedArray(heights.length).fill(255);
  await inSteps(reading, width * height, (start, end) => {
    for (let texel = start; texel < end; texel++) {
      const x = texel % width;
      const y = (texel - x) / width;
      const alongU = (heightAt(x - 1, y) - heightAt(x + 1, y)) * steepness;
      const alongV = (heightAt(x, y - 1) - heightAt(x, y + 1)) * steepness;
      const scale = 127.5 / Math.sqrt(alongU * alongU + alongV * alongV + 1);
      normals[4 * texel + RED] = 127.5 + alongU * scale;
      normals[4 * texel + GREEN] = 127.5 + alongV * scale;
      normals[4 * texel + BLUE] = 127.5 + scale;
    }
  });
  return toImage(normals, width);
}
