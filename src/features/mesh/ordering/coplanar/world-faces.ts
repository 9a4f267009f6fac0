import { vec3, type mat4 } from 'gl-matrix';
import type { View } from '../../../../kernel/graph/view.js';
import { OBLIQUE, type PlanarFace } from '../../../geometry/index.js';
import { batchOf } from '../../batching/batch.js';
import type { MeshObject } from '../../mesh-node.js';
import { worldMatrix } from '../../space/transforms.js';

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
  /** The faces in its plane, itself included, once they have been grouped. The first stands for them all. */
  plane: WorldFace[];
}

/** A few float32 rounding errors, as a share of the numbers' size. */
export const ROUNDING = 2e-6;

const UNGROUPED: WorldFace[] = [];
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
    if (isFinite(normal[0] + magnitude))
      placed.push({ normal, point, center, half, magnitude, plane: UNGROUPED });
  }
  return placed;
}

export const areParallel = (a: WorldFace, b: WorldFace): boolean =>
  vec3.distance(a.normal, b.normal) < 4 * ROUNDING;

/** Sets each face's `plane`. */
export function groupByPlane(faces: readonly WorldFace[]): void {
  const largest = faces.reduce((most, { magnitude }) => Math.max(most, magnitude), 0);
  // Sorted by their distance from an arbitrary point, the faces of one plane are side by side.
  const keys = new Float64Array(faces.length).map((_, i) =>
    vec3.dot(faces[i].normal, vec3.scaleAndAdd(scratch, faces[i].point, OBLIQUE, largest)),
  );
  const firsts: number[] = [];
  for (const index of faces.map((_, i) => i).sort((a, b) => keys[a] - keys[b])) {
    const face = faces[index];
    let plane: WorldFace[] | undefined;
    for (let i = firsts.length; !plane && i-- && keys[index] - keys[firsts[i]] <= 8 * ROUNDING * largest;) {
      const other = faces[firsts[i]];
      const gap = Math.abs(vec3.dot(face.normal, vec3.subtract(scratch, face.point, other.point)));
      if (gap <= ROUNDING * (face.magnitude + other.magnitude) && areParallel(face, other))
        ({ plane } = other);
    }
    if (plane) plane.push(face);
    else firsts.push(index);
    face.plane = plane ?? [face];
  }
}
