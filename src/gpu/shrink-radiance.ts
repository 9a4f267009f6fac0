import { getOrAdd } from '../support/collections.js';
import { Picture } from './picture.js';

/**
 * A picture of linear radiance, scaled down until no side exceeds `largestSide`. A box filter is used, so a small sun
 * keeps its energy. `rowAt` is asked for the RGBA of each row in turn.
 */
export function radiancePicture(
  fullWidth: number,
  fullHeight: number,
  largestSide: number,
  rowAt: (y: number) => Float32Array,
  isFromTop = false,
): Picture {
  const factor = Math.ceil(Math.max(fullWidth, fullHeight, largestSide) / largestSide);
  const [width, height] = [Math.ceil(fullWidth / factor), Math.ceil(fullHeight / factor)];
  const texels = new Float32Array(4 * width * height);
  for (let y = 0; y < fullHeight; y++) {
    const row = rowAt(y);
    const line = Math.floor((y * height) / fullHeight);
    const start = 4 * width * (isFromTop ? height - 1 - line : line);
    if (factor === 1) texels.set(row, start);
    else {
      for (let x = 0; x < fullWidth; x++) {
        const to = start + 4 * Math.floor((x * width) / fullWidth);
        for (let channel = 0; channel < 4; channel++) texels[to + channel] += row[4 * x + channel];
      }
    }
  }
  // Alpha was 1 in every source texel, so its sum counts them. Each texel's alpha is divided after its colour.
  if (factor > 1) for (let i = 0; i < texels.length; i++) texels[i] /= texels[i | 3];
  return Object.assign(new Picture([texels], width, height), { format: 'float16' as const });
}

const fitted = new WeakMap<Picture, Picture>();

/** A picture from `radiancePicture`, or a smaller copy if a side exceeds `largestSide`. */
export function fittedTo(picture: Picture, largestSide: number): Picture {
  const { width, height, faces } = picture;
  if (Math.max(width, height) <= largestSide) return picture;
  const rowAt = (y: number): Float32Array =>
    (faces[0] as Float32Array).subarray(4 * width * y, 4 * width * (y + 1));
  return getOrAdd(fitted, picture, () => radiancePicture(width, height, largestSide, rowAt));
}
