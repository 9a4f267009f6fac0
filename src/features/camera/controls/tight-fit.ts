// How near a camera can come and still show everything from every yaw. A sphere would allow for every pitch too, and so
// leaves something long and low, such as a sofa, small in a wide canvas.

import { vec3 } from 'gl-matrix';
import { DEGREE } from '../../../support/numbers.js';
import { sameNumbers } from '../../../values/parsers.js';
import { measuredFrom, type Bounds } from '../../geometry/index.js';
import { spaceOf, worldMatrix, type MeshObject, type SpatialObject } from '../../mesh/index.js';
import type { CameraNode } from '../camera-node.js';

const world = new Float64Array(16);
const [point, center, target, up] = [0, 1, 2, 3].map(() => new Float64Array(3));
/** The frustum's sides, top and bottom, then a ceiling and a floor, which measure the height. */
const PLANES = 5;
/** For each plane: the upward part of its normal, the level part, and how far it moves out as the eye moves back. */
const [rises, runs, gains] = [
  [0, 0, 0, 1, -1],
  [0, 0, 0, 0, 0],
  [1, 1, 1, 1, 1],
].map((row) => Float64Array.from(row));
/** For each plane, the distance that the box at hand needs, that the sphere at hand needs, and that all so far need. */
const [byBox, bySphere, byAll] = [0, 1, 2].map(() => new Float64Array(PLANES));

/** `byAll` for each object that is framed, and everything that it depended on. */
const known = new WeakMap<SpatialObject, { inputs: number[]; needs: Float64Array }>();

/** Raises `needs` to fit the sphere around `point`, which is in the space of `world`. */
function fit(needs: Float64Array, radius: number): void {
  vec3.subtract(point, vec3.transformMat4(point, point, world), target);
  const height = vec3.dot(point, up);
  const aside = Math.sqrt(Math.max(vec3.dot(point, point) - height * height, 0));
  for (let plane = 0; plane < PLANES; plane++)
    needs[plane] = Math.max(
      needs[plane],
      (height * rises[plane] + aside * runs[plane] + radius) / gains[plane],
    );
}

/** Raises `byAll` to fit bounds around `center`. What they hold is in both their sphere and their box. */
function fitBounds({ min, max, radius }: Bounds, stretch: number, usesBox: boolean): void {
  point.set(center);
  fit(bySphere.fill(-Infinity), radius * stretch);
  byBox.fill(usesBox ? -Infinity : Infinity);
  for (let corner = 0; usesBox && corner < 8; corner++) {
    for (let axis = 0; axis < 3; axis++)
      point[axis] = center[axis] + (max[axis] - min[axis]) * (corner & (1 << axis) ? 0.5 : -0.5);
    fit(byBox, 0);
  }
  for (let plane = 0; plane < PLANES; plane++)
    byAll[plane] = Math.max(byAll[plane], Math.min(byBox[plane], bySphere[plane]));
}

const turnsParent = (resource: object): boolean =>
  /^(rotation|quaternion)$/.test((resource as { attribute?: string }).attribute!);

/** The box of something that spins would make the camera pump, so only its sphere counts. A page's own mesh may well spin. */
function fitObject(object: SpatialObject, stretch: number, spins: boolean): void {
  const { node, geometry } = object;
  if (node.isCompanion) return;
  const { reach, file } = node as MeshObject['node'];
  spins ||= node.resources.some(turnsParent);
  if (object.parent) stretch *= stretchOf(object);
  // A model's `reach` holds it all through its clips, so the pose at hand does not move the camera.
  const bounds = reach ?? (geometry?.shape === 'screen' ? undefined : geometry?.bounds);
  if (bounds) {
    worldMatrix(world, object);
    center.set(geometry ? bounds.center : measuredFrom(object.anchor, bounds.center));
    fitBounds(bounds, stretch, !spins && !!(file ?? reach));
  }
  for (const child of object.children) fitObject(child, stretch, spins);
}

const stretchOf = ({ node: { scale } }: SpatialObject): number =>
  Math.max(Math.abs(scale[0]), Math.abs(scale[1]), Math.abs(scale[2]));

/**
 * The distance from `lookedAt` at which `object` fits at this pitch in degrees, or `Infinity` if it is empty. With
 * `centers`, `lookedAt` is first moved to half its height, where the centre of a sphere of spheres may not be.
 */
export function tightDistance(
  camera: CameraNode,
  object: SpatialObject,
  lookedAt: vec3,
  upward: vec3,
  pitch: number,
  aspect: number,
  centers: boolean,
): number {
  const layer = object.layer!;
  const isPerspective = +(camera.projection === 'perspective');
  const inputs = [spaceOf(layer).version, layer.membersVersion, pitch, aspect, camera.fov, isPerspective];
  for (let axis = 0; axis < 3; axis++)
    inputs.push((target[axis] = lookedAt[axis]), (up[axis] = upward[axis]));
  const slope = Math.tan((camera.fov * DEGREE) / 2);
  [0, 1, -1].forEach((sign, plane) => {
    const tangent = sign ? slope : slope * aspect;
    const tilt = isPerspective * Math.atan(tangent);
    rises[plane] =
      sign * Math.cos(pitch * DEGREE) * Math.cos(tilt) + Math.sin(pitch * DEGREE) * Math.sin(tilt);
    runs[plane] = Math.sqrt(Math.max(1 - rises[plane] ** 2, 0));
    gains[plane] = tangent * Math.cos(tilt);
  });
  let last = known.get(object);
  if (!last || !sameNumbers(inputs, last.inputs)) {
    let stretch = 1;
    let spins = false;
    for (let outer = object.parent; outer?.parent; outer = outer.parent) {
      stretch *= stretchOf(outer);
      spins ||= outer.node.resources.some(turnsParent);
    }
    byAll.fill(-Infinity);
    fitObject(object, stretch, spins);
    known.set(object, (last = { inputs, needs: byAll.slice() }));
  }
  const { needs } = last;
  const lift = (centers && (needs[3] - needs[4]) / 2) || 0;
  vec3.scaleAndAdd(lookedAt, lookedAt, up, lift);
  let distance = 0;
  for (let plane = 0; plane < 3; plane++)
    distance = Math.max(distance, needs[plane] - (lift * rises[plane]) / gains[plane]);
  return (1 + camera.margin) * distance || Infinity;
}
