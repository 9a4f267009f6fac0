// Measures a mesh's triangles by brute force.

import { vec3 } from 'gl-matrix';

const tuples = ({ data: { array }, size }) =>
  Array.from({ length: array.length / size }, (_, i) => [...array.subarray(i * size, (i + 1) * size)]);

export const geometryOf = (mesh) => mesh.node.lastGoodGeometry;

/** `{position, normal, uv}` for each vertex. */
export function verticesOf(mesh) {
  const { position, normal, uv } = geometryOf(mesh).roles;
  const [normals, uvs] = [tuples(normal), tuples(uv)];
  return tuples(position).map((position, i) => ({ position, normal: normals[i], uv: uvs[i] }));
}

/**
 * `openEdges` are those that no triangle runs back along. `worstNormal` is the largest angle in degrees between a
 * vertex's normal and its triangle's. `facing` is the area of what faces +z, as seen from there.
 */
export function measure(mesh) {
  const vertices = verticesOf(mesh);
  const keys = vertices.map(({ position }) => position.map((value) => Math.round(value * 1e7 + 0.31)).join());
  const indices = geometryOf(mesh).indices.array;
  const edges = new Map();
  const measures = { volume: 0, area: 0, facing: 0, worstNormal: 0 };
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [...indices.subarray(i, i + 3)];
    const [a, b, c] = corners.map((corner) => vertices[corner].position);
    const normal = vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a));
    const area = vec3.length(normal) / 2;
    measures.volume += vec3.dot(normal, a) / 6;
    measures.area += area;
    measures.facing += Math.max(0, normal[2] / 2);
    corners.forEach((corner, j) => {
      const [from, to] = [keys[corner], keys[corners[(j + 1) % 3]]];
      const key = from < to ? `${from} ${to}` : `${to} ${from}`;
      if (from !== to) edges.set(key, (edges.get(key) ?? 0) + (from < to ? 1 : -1));
      const own = vertices[corner].normal;
      const angle = Math.abs(vec3.length(own) - 1) < 1e-4 ? (vec3.angle(own, normal) * 180) / Math.PI : 180;
      if (area > 1e-7) measures.worstNormal = Math.max(measures.worstNormal, angle);
    });
  }
  return { ...measures, openEdges: [...edges.values()].filter(Boolean).length };
}
