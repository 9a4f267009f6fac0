import type { Stream } from '../../gpu/vertex-stream.js';
import { Data } from '../../values/data.js';

/** A view of some of a stream's vertices. */
export function rangeOf(stream: Stream, start: number, end: number): Stream {
  const { array } = stream.data;
  const step = stream.stride / array.BYTES_PER_ELEMENT;
  return { ...stream, data: new Data(array.subarray(start * step, end * step)), count: end - start };
}
