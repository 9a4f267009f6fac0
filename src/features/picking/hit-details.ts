import { vec3, type mat4 } from 'gl-matrix';
import type { Stream } from '../../gpu/vertex-stream.js';
import { Data } from '../../values/data.js';
import { bytesPerComponent } from '../../values/layout.js';
import { movedBy, readFloats, type TableRow, type TableStream } from '../geometry/index.js';
import { spaceOf, worldMatrix } from '../mesh/index.js';
import { pickableOf } from './pickable.js';
import type { RayHit, Sight } from './ray-cast.js';

type Triple = [x: number, y: number, z: number];

export interface HitDetails {
  /** In world space. For a point or a line, it lies on the primitive and not on the ray. */
  point: Triple;
  /** In world space, of length 1, on the side that is seen. */
  normal: Triple;
  /** `null` for a mesh without uvs. */
  uv: [u: number, v: number] | null;
  /** Which triangle, segment or point, counted from 0 in the order of drawing. */
  index: number;
  /** Which instance, for a mesh with per-instance buffers. */
  instance?: number;
  /** For a mesh that a table fills: the row of the instance, or of the nearest vertex. */
  row?: TableRow;
  /** In a model, the names that its file gives to what was hit, and to its material. */
  part?: string;
  material?: string;
}

const matrix = new Float64Array(16);

const triple = (): Triple => [0, 0, 0];
const tripleAt = (values: ArrayLike<number>, at: number, step = 1): Triple => [
  values[at],
  values[at + step],
  values[at + 2 * step],
];

/** One vertex's values. To unpack a whole interleaved stream would copy it. */
function valuesAt(stream: Stream, vertex: number): Float32Array {
  const { data, type, size, stride, offset } = stream;
  const { buffer, byteOffset } = data.array;
  const bytes = new Uint8Array(buffer, byteOffset + vertex * stride + offset, size * bytesPerComponent(type));
  return readFloats({ ...stream, data: new Data(bytes), offset: 0, count: 1 });
}

/** Each NDC coordinate fixes one plane of the world. Intersecting the three needs no matrix inverse. */
function unproject(out: Triple, clip: Triple, toClip: mat4): void {
  const planes = clip.map((x, row) => [0, 4, 8, 12].map((at) => toClip[at + row] - x * toClip[at + 3]));
  out.fill(0);
  planes.forEach((plane, i) => {
    const edge = vec3.cross(triple(), planes[(i + 1) % 3], planes[(i + 2) % 3]);
    vec3.scaleAndAdd(out, out, edge, -plane[3] / vec3.dot(plane, edge));
  });
}

export function describeHit({ viewProjection }: Sight, hit: RayHit, uv = hit.geometry.roles.uv): HitDetails {
  const { mesh, geometry, index, instance, weights, isFront } = hit;
  const { primitives, copies } = pickableOf(geometry);
  const { points, cornersEach } = primitives;
  const shares = weights.slice(0, cornersEach);
  const vertices = shares.map((_, corner) => primitives.vertexAt(index * cornersEach + corner));
  const blend = (valuesOf: (vertex: number) => ArrayLike<number>): Triple => {
    const sum = triple();
    vertices.map(valuesOf).forEach((values, i) => {
      for (let axis = 0; axis < 3; axis++) sum[axis] += weights[i] * (values[axis] ?? 0);
    });
    return sum;
  };
  const read = (stream: Stream): Triple =>
    blend((vertex) => valuesAt(stream, stream.perInstance ? instance : vertex));

  const isBackdrop = geometry.shape === 'screen';
  const point = blend((vertex) => tripleAt(points, 3 * vertex));
  geometry.glyphs?.movePoint(point, instance);
  if (copies) vec3.add(point, point, tripleAt(copies.points, 3 * instance));
  // A backdrop is behind all else, so its points are put on the far plane.
  if (isBackdrop) unproject(point, [point[0], point[1], 1], viewProjection);
  else vec3.transformMat4(point, point, worldMatrix(matrix, mesh));

  const normals = geometry.roles.normal;
  const normal = triple();
  if (isBackdrop || !(normals ?? geometry.isTriangles)) {
    vec3.cross(normal, tripleAt(viewProjection, 0, 4), tripleAt(viewProjection, 1, 4));
  } else {
    const corner = (i: number): Triple => tripleAt(points, 3 * vertices[i]);
    const edge = (i: number): vec3 => vec3.subtract(triple(), corner(i), corner(0));
    const isFlat = geometry.isTriangles && (!normals || mesh.node.shading === 'flat');
    const own = isFlat ? vec3.cross(triple(), edge(1), edge(2)) : read(normals!);
    const isMirrored = mesh.isMirrored !== !!geometry.glyphs?.transform(matrix, instance);
    // The cofactors transform a normal as the inverse transpose does, and exist for a singular matrix too.
    const column = (i: number): Triple => tripleAt(matrix, 4 * (i % 3));
    for (let i = 0; i < 3; i++) {
      const cofactors = vec3.cross(triple(), column(i + 1), column(i + 2));
      vec3.scaleAndAdd(normal, normal, cofactors, isFront === isMirrored ? -own[i] : own[i]);
    }
  }
  vec3.normalize(normal, normal);
  const tabled = (geometry.streams as TableStream[]).findLast(({ rowAt }) => rowAt);
  return {
    point: movedBy(spaceOf(mesh.layer!).root.anchor, point),
    normal,
    uv: uv ? (read(uv).slice(0, 2) as [number, number]) : null,
    index,
    ...(geometry.instanceCount && { instance }),
    ...(tabled && {
      row: tabled.rowAt!(tabled.perInstance ? instance : vertices[shares.indexOf(Math.max(...shares))]),
    }),
    ...mesh.node.file?.names,
  };
}
