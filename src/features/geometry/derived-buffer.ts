import type { Stream } from '../../gpu/vertex-stream.js';
import type { VertexBuffer } from './assemble.js';

/**
 * A buffer for streams that are worked out from a recipe's other buffers. `derive` runs when those have been checked,
 * and again when they change. `key` must name all else that it reads.
 */
export const derivedBuffer = (from: VertexBuffer, key: string, derive: () => Stream[]): VertexBuffer => ({
  ...from,
  layout: { key, fields: [], stride: 0 },
  toStreams: derive,
});
