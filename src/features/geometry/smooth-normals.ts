import type { Stream } from '../../gpu/vertex-stream.js';
import { getOrAdd } from '../../support/collections.js';
import { Data } from '../../values/data.js';
import type { Geometry } from './geometry.js';
import { plainStream } from './streams.js';
import { readPoints, triangleCorners } from './triangles.js';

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

export const SMOOTH_NORMALS = {
  normals: {
    smooth: ({ roles, mode, indices, vertexCount }: Geometry): Stream =>
      smoothNormals(roles.position!, triangleCorners(mode, indices, vertexCount), !indices),
  },
};
