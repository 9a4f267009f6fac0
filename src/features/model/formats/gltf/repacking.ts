// Accessors that WebGL cannot read in place: sparse ones, and those with an odd stride. A separate chunk.

import { bytesPerComponent } from '../../../../values/layout.js';
import { inSteps } from '../reading.js';
import { COMPONENT_TYPES, typed, type Accessors } from './accessors.js';
import type { Bytes } from './container.js';
import type { Entry } from './entry.js';

async function patch(sparse: Entry, bytes: Bytes, size: number, accessors: Accessors): Promise<void> {
  const { file } = accessors;
  const count = sparse.whole('count');
  const where = sparse.child('indices');
  const type = COMPONENT_TYPES.get(where.oneOf('componentType', [5121, 5123, 5125]))!;
  const indices = typed(await accessors.span(where, count * bytesPerComponent(type)), type);
  const values = await accessors.span(sparse.child('values'), count * size);
  file.reserve(values.length);
  await inSteps(file.reading, count, (start, end) => {
    for (let change = start; change < end; change++) {
      const at = indices[change] * size;
      if (at >= bytes.length)
        throw sparse.fault(`changes element ${indices[change]}, of only ${bytes.length / size}`);
      for (let i = 0; i < size; i++) bytes[at + i] = values[change * size + i];
    }
  });
}

/** An accessor's elements of `size` bytes, tightly packed. Without a `source`, they start as zeros. */
export async function repack(
  accessor: Entry,
  size: number,
  source: Bytes | undefined,
  stride: number,
  accessors: Accessors,
): Promise<Bytes> {
  const count = accessor.whole('count');
  const bytes = new Uint8Array(count * size);
  if (source)
    await inSteps(accessors.file.reading, count, (start, end) => {
      for (let element = start; element < end; element++)
        for (let i = 0; i < size; i++) bytes[element * size + i] = source[element * stride + i];
    });
  if (accessor.has('sparse')) await patch(accessor.child('sparse'), bytes, size, accessors);
  return bytes;
}
