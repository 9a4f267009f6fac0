import { vec3, type mat4 } from 'gl-matrix';
import { worldMatrix } from '../../../../kernel/graph/transforms.js';
import type { View } from '../../../camera/view.js';
import { OBLIQUE, type PlanarFace } from '../../../geometry/planar-faces.js';
import { batchOf } from '../../batching/batch.js';
import type { MeshObject } from '../../mesh-node.js';

/** A planar face in world space. */
export interface WorldFace {
  /** A unit vector, the same for both sides of a plane. */
  normal: vec3;
  point: vec3;
  /** The centre and half extents of the face's AABB. */
  center: vec3;
  half: vec3;
  /** The size of its coordinates, which sets the size of their rounding errors. */
  magnitude: number;
}

/** A few float32 rounding errors, as a share of the numbers' size. */
export const ROUNDING = 2e-6;

const world = new Float64Array(16) as unknown as mat4;
const columns = [0, 4, 8].map((at) => (world as Float64Array).subarray(at, at + 3) as unknown as vec3);
const scratch: vec3 = [0, 0, 0];

/** The eye's signed distance from a plane, positive on the normal's side. If orthographic, only the sign counts. */
export function heightOfEye({ view, eye, isOrthographic }: View, normal: vec3, point: vec3): number {
  return vec3.dot(
    normal,
    isOrthographic ? vec3.set(scratch, view[2], view[6], view[10]) : vec3.subtract(scratch, eye, point),
  );
}

/** A mesh's faces in world space, without the ones that face culling hides. */
export function worldFaces(mesh: MeshObject, faces: readonly PlanarFace[], view: View): WorldFace[] {
  const { side } = batchOf(mesh).spec;
  const placed: WorldFace[] = [];
  worldMatrix(world, mesh);
  for (const { normal: own, point: ownPoint, bounds, isOriented } of faces) {
    const normal: vec3 = [0, 0, 0];
    const half: vec3 = [0, 0, 0];
    for (let axis = 0; axis < 3; axis++) {
      vec3.cross(scratch, columns[(axis + 1) % 3], columns[(axis + 2) % 3]);
      vec3.scaleAndAdd(normal, normal, scratch, own[axis]);
      for (let i = 0; i < 3; i++)
        half[i] += (Math.abs(columns[axis][i]) * (bounds.max[axis] - bounds.min[axis])) / 2;
    }
    const point = vec3.transformMat4([0, 0, 0], ownPoint, world);
    const showsFront = heightOfEye(view, normal, point) > 0 !== mesh.isMirrored;
    if (isOriented && side === (showsFront ? 'back' : 'front')) continue;
    vec3.scale(normal, normal, (vec3.dot(normal, OBLIQUE) < 0 ? -1 : 1) / vec3.length(normal));
    const center = vec3.transformMat4([0, 0, 0], bounds.center, world);
    const magnitude = vec3.length(center) + vec3.length(half);
    // A face that is scaled to nothing has no normal.
    if (isFinite(normal[0] + magnitude)) placed.push({ normal, point, center, half, magnitude });
  }
  return placed;
}

export const areParallel = (a: WorldFace, b: WorldFace): boolean =>
  vec3.distance(a.normal, b.normal) < 4 * ROUNDING;

/** Maps each face to one representative of all the faces in its plane. */
export function groupByPlane(faces: readonly WorldFace[]): Map<WorldFace, WorldFace> {
  const largest = faces.reduce((most, { magnitude }) => Math.max(most, magnitude), 0);
  // Sorted by their distance from an arbitrary point, the faces of one plane are side by side.
  const sorted = faces
    .map((face) => ({
      face,
      key: vec3.dot(face.normal, vec3.scaleAndAdd(scratch, face.point, OBLIQUE, largest)),
    }))
    .sort((a, b) => a.key - b.key);
  const planes: typeof sorted = [];
  const planeOf = new Map<WorldFace, WorldFace>();
  for (const entry of sorted) {
    const { face, key } = entry;
    let plane: WorldFace | undefined;
    for (let i = planes.length; !plane && i-- && key - planes[i].key <= 8 * ROUNDING * largest;) {
      const other = planes[i].face;
      const gap = Math.abs(vec3.dot(face.normal, vec3.subtract(scratch, face.point, other.point)));
      if (areParallel(face, other) && gap <= ROUNDING * (face.magnitude + other.magnitude)) plane = other;
    }
    if (!plane) planes.push(entry);
    planeOf.set(face, plane ?? face);
  }
  return planeOf;
}
