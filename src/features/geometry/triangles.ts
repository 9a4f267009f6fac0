import type { DrawMode, Stream } from '../../gpu/vertex-stream.js';
import { getOrAdd } from '../../support/collections.js';
import { Data } from '../../values/data.js';
import { plainStream, readFloats } from './streams.js';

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

/**
 * Each vertex's normal is the mean of its triangles', weighted by area. Without indices nothing says which
 * vertices are shared, so `weld` merges vertices at the same position.
 */
export function smoothNormals(position: Stream, corners: ArrayLike<number>, weld: boolean): Stream {
  const points = readPoints(position);
  const firstAt = new Map<string, number>();
  const shared = new Uint32Array(position.count).map((_, i) =>
    weld ? getOrAdd(firstAt, `${points[3 * i]} ${points[3 * i + 1]} ${points[3 * i + 2]}`, () => i) : i,
  );
  const sums = new Float64Array(points.length);
  for (let i = 0; i < corners.length; i += 3) {
    const a = 3 * corners[i];
    const b = 3 * corners[i + 1];
    const c = 3 * corners[i + 2];
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      const cross =
        (points[b + u] - points[a + u]) * (points[c + v] - points[a + v]) -
        (points[b + v] - points[a + v]) * (points[c + u] - points[a + u]);
      for (let corner = 0; corner < 3; corner++) sums[3 * shared[corners[i + corner]] + axis] += cross;
    }
  }
  const normals = new Float32Array(points.length);
  for (let vertex = 0; vertex < position.count; vertex++) {
    const at = 3 * shared[vertex];
    const length = Math.sqrt(sums[at] ** 2 + sums[at + 1] ** 2 + sums[at + 2] ** 2);
    for (let axis = 0; axis < 3; axis++)
      normals[3 * vertex + axis] = length ? sums[at + axis] / length : Number(axis === 2);
  }
  return plainStream('normal', new Data(normals), 3);
}
