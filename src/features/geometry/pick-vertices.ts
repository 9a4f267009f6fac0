import type { Stream } from '../../gpu/vertex-stream.js';
import { Data } from '../../values/data.js';
import { bytesPerComponent } from '../../values/layout.js';

/** A new stream whose vertex `i` is vertex `picks[i]` of the old. */
export function pickVertices(stream: Stream, picks: ArrayLike<number>): Stream {
  const { array } = stream.data;
  const source = new Uint8Array(array.buffer, array.byteOffset + stream.offset);
  const stride = stream.size * bytesPerComponent(stream.type);
  const bytes = new Uint8Array(picks.length * stride);
  for (let vertex = 0; vertex < picks.length; vertex++) {
    for (let i = 0; i < stride; i++) bytes[vertex * stride + i] = source[picks[vertex] * stream.stride + i];
  }
  return { ...stream, data: new Data(bytes), offset: 0, stride, count: picks.length };
}
