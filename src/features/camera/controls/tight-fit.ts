// How near a camera can come and still show everything from every yaw. A sphere would allow for every pitch too, and so
// leaves something long and low, such as a sofa, small in a wide canvas.

import { vec3 } from 'gl-matrix';
import { DEGREE } from '../../../support/numbers.js';
import { spaceOf, worldMatrix, worldSphere, type MeshObject, type SpatialObject } from '../../mesh/index.js';
import type { CameraNode } from '../camera-node.js';

/** Past this many meshes, visiting each in every frame costs too much. */
const MOST_MESHES = 256;

const world = new Float64Array(16);
const point = vec3.create();
const sphere = { center: point, radius: 0 };

/** Calls `visit` with spheres that hold what an object draws. Returns false if they would change as a clip plays. */
function eachSphere(object: SpatialObject, visit: (center: vec3, radius: number) => void): boolean {
  if (object.node.reach) return false;
  const bounds = object.geometry?.shape === 'screen' ? undefined : object.geometry?.bounds;
  if (bounds && (object as MeshObject).node.file) {
    worldMatrix(world, object);
    for (let corner = 0; corner < 8; corner++) {
      for (let axis = 0; axis < 3; axis++)
        point[axis] = (corner & (1 << axis) ? bounds.max : bounds.min)[axis];
      visit(vec3.transformMat4(point, point, world), 0);
    }
  } else if (bounds) {
    // A page's own mesh may well spin, and its box would then make the camera pump.
    visit(point, worldSphere(object as MeshObject, sphere).radius);
  }
  return object.children.every((child) => eachSphere(child, visit));
}

/** The distance from `target` at which `object` fits at this pitch in degrees, or `Infinity` if that is not known. */
export function tightDistance(
  camera: CameraNode,
  object: SpatialObject,
  target: vec3,
  up: vec3,
  pitch: number,
  aspect: number,
): number {
  if (spaceOf(object.layer!).meshes.length > MOST_MESHES) return Infinity;
  const slope = Math.tan((camera.fov * DEGREE) / 2);
  const [sine, cosine] = [Math.sin(pitch * DEGREE), Math.cos(pitch * DEGREE)];
  // For the sides, the top and the bottom of the frustum: the upward part of the plane's normal, and how far the plane
  // moves out as the eye moves back.
  const planes = [
    [slope * aspect, 0],
    [slope, 1],
    [slope, -1],
  ].map(([tangent, sign]) => {
    const tilt = camera.projection === 'perspective' ? Math.atan(tangent) : 0;
    return [sign * cosine * Math.cos(tilt) + sine * Math.sin(tilt), tangent * Math.cos(tilt)];
  });
  let distance = 0;
  const isStill = eachSphere(object, (center, radius) => {
    const height = vec3.dot(vec3.subtract(center, center, target), up);
    const aside = Math.sqrt(Math.max(vec3.squaredLength(center) - height ** 2, 0));
    for (const [rise, gain] of planes)
      distance = Math.max(
        distance,
        (height * rise + aside * Math.sqrt(Math.max(1 - rise ** 2, 0)) + radius) / gain,
      );
  });
  return isStill && distance > 0 ? (1 + camera.margin) * distance : Infinity;
}
