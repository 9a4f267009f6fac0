import { PNG } from 'pngjs';

/** A square, opaque PNG file. `colorAt(u, v)` gives red, green and blue. */
export function png(side, colorAt) {
  const image = new PNG({ width: side, height: side });
  for (let y = 0; y < side; y++)
    for (let x = 0; x < side; x++) image.data.set([...colorAt(x / side, y / side), 255], 4 * (y * side + x));
  return PNG.sync.write(image);
}
