import type { DrawMode, Stream } from '../../gpu/vertex-stream.js';
import type { Data } from '../../values/data.js';
import { readFloats } from './streams.js';

export function vertexOrder(indices: Data | undefined, vertexCount: number): ArrayLike<number> {
  return indices?.array ?? new Uint32Array(vertexCount).map((_, i) => i);
}

/** Three vertex indices for each triangle, all wound the same way, whatever the mode. */
export function triangleCorners(
  mode: DrawMode,
  indices: Data | undefined,
  vertexCount: number,
): ArrayLike<number> {
  const order = vertexOrder(indices, vertexCount);
  if (mode === 'triangles') return order;
  const corners = new Uint32Array(3 * Math.max(0, order.length - 2));
  for (let i = 0; i < order.length - 2; i++) {
    const odd = mode === 'triangle-strip' ? i % 2 : 0;
    corners[3 * i] = order[mode === 'triangle-fan' ? 0 : i + odd];
    corners[3 * i + 1] = order[i + 1 - odd];
    corners[3 * i + 2] = order[i + 2];
  }
  return corners;
}

/** Two vertex indices for each segment, whatever the line mode. */
export function segmentEnds(
  mode: DrawMode,
  indices: Data | undefined,
  vertexCount: number,
): ArrayLike<number> {
  const order = vertexOrder(indices, vertexCount);
  if (mode === 'lines') return order;
  const segments = Math.max(0, order.length - Number(mode === 'line-strip'));
  return new Uint32Array(2 * segments).map((_, i) => order[((i + 1) >> 1) % order.length]);
}

/** x y z for each vertex, whatever the size of the stream. */
export function readPoints(stream: Stream): Float32Array {
  const { size, count } = stream;
  const floats = readFloats(stream);
  if (size === 3) return floats;
  const points = new Float32Array(3 * count);
  for (let vertex = 0; vertex < count; vertex++) {
    const w = (size === 4 && floats[4 * vertex + 3]) || 1;
    for (let axis = 0; axis < 3 && axis < size; axis++)
      points[3 * vertex + axis] = floats[vertex * size + axis] / w;
  }
  return points;
}
