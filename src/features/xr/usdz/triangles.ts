import type { Surface } from '../../../entries/extend.js';

/** The triangles of a surface as they are written: all its copies in one space, each face seen from its front alone. */
export interface Triangles {
  points: Float32Array;
  normals: Float32Array;
  indices: Uint32Array;
  /** For each point, the surface's vertex that it came from. */
  sources: Uint32Array;
}

const cross = (a: ArrayLike<number>, b: ArrayLike<number>): number[] => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** Quick Look draws only front faces, so a back face is written as a triangle of its own. */
const FACINGS = { front: [1], back: [-1], both: [1, -1] };

export const triangleCount = ({ indices, matrices, side }: Surface): number =>
  Math.floor(indices.length / 3) * matrices.length * FACINGS[side].length;

function faceNormal({ vertices, indices }: Surface, corner: number): number[] {
  const first = corner - (corner % 3);
  const edge = (to: number): number[] =>
    [0, 1, 2].map((axis) => vertices[3 * indices[first + to] + axis] - vertices[3 * indices[first] + axis]);
  return cross(edge(1), edge(2));
}

/** With `isSplit`, or with no normals, no two triangles share a point. */
export function trianglesOf(surface: Surface, toStage: DOMMatrix, isSplit: boolean): Triangles {
  const { vertices, indices, normals, matrices, side } = surface;
  isSplit ||= !normals;
  const cornerCount = indices.length - (indices.length % 3);
  const pointCount = isSplit ? cornerCount : vertices.length / 3;
  const copies = matrices.length * FACINGS[side].length;
  const result = {
    points: new Float32Array(3 * pointCount * copies),
    normals: new Float32Array(3 * pointCount * copies),
    indices: new Uint32Array(cornerCount * copies),
    sources: new Uint32Array(pointCount * copies),
  };
  let [point, corner] = [0, 0];
  for (const matrix of matrices) {
    const m = toStage.multiply(new DOMMatrix(matrix)).toFloat64Array();
    const columns = [0, 4, 8].map((at) => m.subarray(at, at + 3));
    // The cofactors transform a normal as the inverse transpose does, but for their sign.
    const [u, v, w] = columns.map((_, i) => cross(columns[(i + 1) % 3], columns[(i + 2) % 3]));
    const handedness = m[0] * u[0] + m[1] * u[1] + m[2] * u[2] < 0 ? -1 : 1;
    for (const facing of FACINGS[side]) {
      const sign = facing * handedness;
      for (let i = 0; i < cornerCount; i++) {
        const from = sign < 0 && i % 3 ? i + 3 - 2 * (i % 3) : i;
        result.indices[corner++] = point + (isSplit ? from : indices[from]);
      }
      for (let i = 0; i < pointCount; i++, point++) {
        const at = 3 * (result.sources[point] = isSplit ? indices[i] : i);
        const own = normals ? normals.subarray(at, at + 3) : faceNormal(surface, i);
        const normal = u.map((_, axis) => u[axis] * own[0] + v[axis] * own[1] + w[axis] * own[2]);
        const length = sign * Math.hypot(...normal);
        for (let axis = 0; axis < 3; axis++) {
          result.normals[3 * point + axis] = normal[axis] / length;
          result.points[3 * point + axis] =
            m[axis] * vertices[at] +
            m[4 + axis] * vertices[at + 1] +
            m[8 + axis] * vertices[at + 2] +
            m[12 + axis];
        }
      }
    }
  }
  return result;
}
