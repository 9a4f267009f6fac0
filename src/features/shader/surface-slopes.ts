// What a vertex stage needs in order to probe the surface around a vertex: how the uvs change there, and how far to look.

import { vec3 } from 'gl-matrix';
import type { Stream } from '../../gpu/vertex-stream.js';
import { getOrAdd } from '../../support/collections.js';
import { Data } from '../../values/data.js';
import { plainStream, readPoints, triangleCorners, type Geometry } from '../geometry/index.js';

/** Attributes: the gradient of u with the length of a probe, and the gradient of v. */
export const SLOPE_OF_U = 'gle_slopeAcross';
export const SLOPE_OF_V = 'gle_slopeUp';

/** A probe's length as a share of the triangles' sides, so that normals follow what the vertices can show. */
const PROBE = 0.25;

/** For each vertex, the means over its triangles, by area: the gradient of u, the probe, the gradient of v, and 1. */
function measure({ roles, mode, indices, vertexCount, isTriangles }: Geometry): Data {
  const points = readPoints(roles.position!);
  const uvs = roles.uv?.perInstance === false ? readPoints(roles.uv) : undefined;
  const corners = isTriangles ? triangleCorners(mode, indices, vertexCount) : [];
  const sums = new Float64Array(8 * vertexCount);
  const [first, second, normal, ofFirst, ofSecond] = Array.from({ length: 5 }, () => new Float64Array(3));
  const own = new Float64Array(8);
  for (let i = 0; i < corners.length; i += 3) {
    const [a, b, c] = [3 * corners[i], 3 * corners[i + 1], 3 * corners[i + 2]];
    for (let axis = 0; axis < 3; axis++) {
      first[axis] = points[b + axis] - points[a + axis];
      second[axis] = points[c + axis] - points[a + axis];
    }
    const area = vec3.length(vec3.cross(normal, first, second));
    if (!(area > 0)) continue;
    // The gradients of the barycentric coordinates, times the area squared.
    vec3.cross(ofFirst, second, normal);
    vec3.cross(ofSecond, normal, first);
    for (let part = 0; uvs && part < 2; part++)
      for (let axis = 0; axis < 3; axis++)
        own[4 * part + axis] =
          ((uvs[b + part] - uvs[a + part]) * ofFirst[axis] +
            (uvs[c + part] - uvs[a + part]) * ofSecond[axis]) /
          area;
    own[3] = area * PROBE * Math.sqrt(area);
    own[7] = area;
    for (let corner = 0; corner < 3; corner++)
      for (let at = 0; at < 8; at++) sums[8 * corners[i + corner] + at] += own[at];
  }
  return new Data(Float32Array.from(sums, (sum, at) => sum / (sums[at | 7] || 1)));
}

const measured = new WeakMap<Geometry, Stream[]>();

const streamsOf = (geometry: Geometry): Stream[] =>
  getOrAdd(measured, geometry, () => {
    const both = plainStream('slopes', measure(geometry), 8);
    return [0, 16].map((offset) => ({ ...both, size: 4, offset }));
  });

export const SLOPE_STREAMS = {
  [SLOPE_OF_U]: (geometry: Geometry) => streamsOf(geometry)[0],
  [SLOPE_OF_V]: (geometry: Geometry) => streamsOf(geometry)[1],
};
