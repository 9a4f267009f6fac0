import { mat4, vec3 } from 'gl-matrix';
import { clamp, DEGREE } from '../../../support/numbers.js';
import { ownBounds, worldMatrix, type Space } from '../../mesh/index.js';

/** A scene of more meshes than this is a crowd, which the camera may enter: none of them is an obstacle. */
const MOST_OBSTACLES = 256;

const world = mat4.create();
const toMesh = mat4.create();
const from = vec3.create();
const to = vec3.create();
const start = vec3.create();

/** How near to `target` a camera may come from `distance` along `back`: at least `least`. It is now at `share` of the way. */
export function nearestDistance(
  space: Space,
  { near = 0, fov }: { near: number | undefined; fov: number },
  target: vec3,
  back: vec3,
  distance: number,
  share: number,
  least: number,
): number {
  vec3.scaleAndAdd(start, target, back, distance);
  const slope = Math.tan((fov * DEGREE) / 2);
  return Math.max(
    least,
    distance * nearestShare(space, start, target, share, (least + near) / distance, slope),
  );
}

/**
 * How near the camera may zoom, as a share of the way from `target` to `eye`: `margin` outside the AABB of each solid
 * ahead, and with the nearest mesh in view. The camera is now at `share`. `slope` is the tangent of half its `fov`.
 */
function nearestShare(
  { meshes }: Space,
  eye: vec3,
  target: vec3,
  share: number,
  margin: number,
  slope: number,
): number {
  let outside = 0;
  let gap = Infinity;
  for (const mesh of meshes.length > MOST_OBSTACLES ? [] : meshes) {
    const bounds = mesh.geometry?.shape !== 'screen' && ownBounds(mesh);
    if (!bounds || !mat4.invert(toMesh, worldMatrix(world, mesh))) continue;
    vec3.transformMat4(from, target, toMesh);
    vec3.transformMat4(to, eye, toMesh);
    // A ray-AABB slab test. The bounding sphere rounds off the box's corners, so that an orbit is smooth.
    let enters = 0;
    let leaves = (vec3.distance(from, bounds.center) + bounds.radius) / vec3.distance(from, to);
    for (let axis = 0; axis < 3; axis++) {
      const ends = [bounds.min, bounds.max].map((end) => (end[axis] - from[axis]) / (to[axis] - from[axis]));
      enters = Math.max(enters, Math.min(...ends) || 0);
      leaves = Math.min(leaves, Math.max(...ends) || 0);
      from[axis] = clamp(from[axis], bounds.min[axis], bounds.max[axis]);
    }
    // An eye that starts in a box, such as a room, is meant to be there.
    if (mesh.geometry!.isTriangles && enters <= Math.min(leaves, share) && leaves < 1)
      outside = Math.max(outside, leaves + margin);
    gap = Math.min(gap, vec3.distance(vec3.transformMat4(from, from, world), target));
  }
  // The gap to the nearest mesh only stops the camera. If it pushed the camera back, a pan would zoom out.
  return Math.max(
    outside,
    gap < Infinity ? Math.min(share, (1.5 * gap) / slope / vec3.distance(eye, target)) : 0,
  );
}
