import { inSteps, type Reading } from '../reading.js';

/** Tuple `picks[i]` of `values` for each `i`, or zeros where that is negative. */
export async function gather<Values extends Float32Array | Int32Array | Uint8Array>(
  reading: Reading,
  values: Values,
  size: number,
  picks: Int32Array,
): Promise<Values> {
  const picked = new (values.constructor as new (length: number) => Values)(size * picks.length);
  await inSteps(reading, picks.length, (start, end) => copyTuples(values, size, picks, picked, start, end));
  return picked;
}

function copyTuples<Values extends Float32Array | Int32Array | Uint8Array>(
  from: Values,
  size: number,
  picks: Int32Array,
  to: Values,
  start: number,
  end: number,
): void {
  for (let tuple = start; tuple < end; tuple++) {
    const at = size * picks[tuple];
    if (at >= 0) for (let i = 0; i < size; i++) to[size * tuple + i] = from[at + i];
  }
}
