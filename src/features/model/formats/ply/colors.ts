import { inSteps, type Pausing } from '../reading.js';
import type { Table } from './body.js';

/** The degree-0 spherical harmonic, whose coefficients are a Gaussian splat's base colour. */
const FLAT_HARMONIC = 0.5 / Math.sqrt(Math.PI);

async function toBytes(
  values: Float32Array,
  scale: number,
  offset: number,
  reading: Pausing,
): Promise<Uint8Array> {
  const bytes = new Uint8ClampedArray((values.length / 3) * 4);
  await inSteps(reading, values.length / 3, (start, end) => {
    for (let from = 3 * start, to = 4 * start; from < 3 * end; bytes[to++] = 255)
      for (let channel = 0; channel < 3; channel++) bytes[to++] = values[from++] * scale + offset;
  });
  return new Uint8Array(bytes.buffer);
}

async function largestOf(values: Float32Array, reading: Pausing): Promise<number> {
  let largest = 0;
  await inSteps(reading, values.length, (start, end) => {
    for (let at = start; at < end; at++) if (values[at] > largest) largest = values[at];
  });
  return largest;
}

/**
 * Asks the table for its colours. Call the result once the table is read, for r g b a bytes. All are opaque, since
 * scanners fill `alpha` with zeros or with unrelated data.
 */
export function askForColors(table: Table, reading: Pausing): () => Promise<Uint8Array> | undefined {
  const plain = table.tuples('red green blue', 'r g b', 'diffuse_red diffuse_green diffuse_blue');
  if (!plain) {
    const splats = table.tuples('f_dc_0 f_dc_1 f_dc_2');
    return () => splats && toBytes(splats.values, 255 * FLAT_HARMONIC, 255 / 2, reading);
  }
  const { values, type } = plain;
  return async () => {
    // The type does not give the range: floats and wide integers often hold 0 to 255.
    const largest = type.bytes === 1 ? 255 : await largestOf(values, reading);
    const white = type.kind === 'float' && largest < 2 ? 1 : largest <= 255 ? 255 : 65535;
    return toBytes(values, 255 / white, 0, reading);
  };
}
