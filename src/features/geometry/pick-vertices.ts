import { Data } from '../../values/data.js';
import { bytesPerComponent } from '../../values/layout.js';
import type { TableStream } from './table-info.js';

/** A new stream whose vertex `i` is vertex `picks[i]` of the old. */
export function pickVertices(stream: TableStream, picks: ArrayLike<number>): TableStream {
  const { array } = stream.data;
  const source = new Uint8Array(array.buffer, array.byteOffset + stream.offset);
  const stride = stream.size * bytesPerComponent(stream.type);
  const bytes = new Uint8Array(picks.length * stride);
  for (let vertex = 0; vertex < picks.length; vertex++) {
    for (let i = 0; i < stride; i++) bytes[vertex * stride + i] = source[picks[vertex] * stream.stride + i];
  }
  const rowAt = stream.rowAt && ((vertex: number) => stream.rowAt!(picks[vertex]));
  return { ...stream, data: new Data(bytes), offset: 0, stride, count: picks.length, rowAt };
}
