import type { Surface, SurfaceMap } from '../../../entries/extend.js';
import { toSrgb } from '../srgb.js';

/** Few triangles get larger blocks, up to this many texels across, while the map stays within `USUAL_SIDE`. */
const LARGEST_BLOCK = 16;
const USUAL_SIDE = 512;

/**
 * Quick Look does not show vertex colours, so they become a map. Each triangle gets a square block of texels, with its
 * corners on three of the block's. The other half carries the same gradient on, so that filtering takes in no other
 * colour. The map's uvs are for each corner of each triangle.
 */
export function colorsAsMap({ colors, indices, mixesInSrgb }: Surface, key: string): SurfaceMap {
  const count = Math.floor(indices.length / 3);
  const across = Math.ceil(Math.sqrt(count));
  const size = Math.max(2, Math.min(Math.floor(USUAL_SIDE / across), LARGEST_BLOCK));
  const [side, last] = [size * across, size - 1];
  const bytes = new Uint8ClampedArray(4 * side * side);
  const uvs = new Float32Array(6 * count);
  const mixed = mixesInSrgb ? colors!.map((value, i) => (i % 4 < 3 ? toSrgb(value) : value)) : colors!;
  for (let triangle = 0; triangle < count; triangle++) {
    const [left, top] = [size * (triangle % across), size * Math.floor(triangle / across)];
    for (let corner = 0; corner < 3; corner++) {
      const [x, y] = [left + last * (corner & 1), top + last * (corner >> 1)];
      uvs.set([(x + 0.5) / side, 1 - (y + 0.5) / side], 6 * triangle + 2 * corner);
    }
    for (let channel = 0; channel < 4; channel++) {
      const [a, b, c] = [0, 1, 2].map((corner) => mixed[4 * indices[3 * triangle + corner] + channel]);
      for (let y = 0; y < size; y++) {
        for (let x = 0; x < size; x++) {
          const value = a + (x * (b - a) + y * (c - a)) / last;
          bytes[4 * ((top + y) * side + left + x) + channel] =
            255 * (mixesInSrgb || channel === 3 ? value : toSrgb(value));
        }
      }
    }
  }
  const read = (): ImageData => new ImageData(bytes.slice(), side, side);
  return { key, read, uvs, transform: [1, 0, 0, 1, 0, 0], wrap: ['clamp', 'clamp'] };
}
