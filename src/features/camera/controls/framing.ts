import { vec3 } from 'gl-matrix';

import type { View } from '../../../kernel/graph/view.js';
import { getOrAdd } from '../../../support/collections.js';
import { clamp, DEGREE } from '../../../support/numbers.js';
import {
  IDENTITY_SLOT,
  measureExtent,
  NO_SLOT,
  slotToWorld,
  type Space,
  type SpatialObject,
} from '../../mesh/index.js';
import { yawAxes } from '../basis.js';
import type { CameraNode } from '../camera-node.js';
import { liesFlat } from '../flatness.js';
import { tightDistance } from './tight-fit.js';

/** Degrees above its level that a model is seen from, so that its top shows. */
const MODEL_PITCH = 15;

const extent = new Float32Array(4);
const [up, offset, side] = [0, 1, 2].map(() => new Float64Array(3));
const withModels = new WeakMap<Space['meshes'], boolean>();

const world = new Float64Array(16);

/** Writes the centre of an object's bounding sphere in world space, and returns its radius: not above 0 if it is empty. */
function sphereOf(center: vec3, object: SpatialObject): number {
  const { table, slot, parent } = object;
  const [x, y, z, radius] = table.spheres.subarray(4 * slot);
  if (!(radius > 0)) return 0;
  slotToWorld(world, table, parent!.slot === NO_SLOT ? IDENTITY_SLOT : parent!.slot);
  vec3.transformMat4(center, [x, y, z], world);
  return radius * Math.max(...[0, 4, 8].map((at) => Math.hypot(world[at], world[at + 1], world[at + 2])));
}

/** Looks at what `frame` names, raises the eye above a model, and comes as near as `tightDistance` allows. */
function place(camera: CameraNode, { eye, target }: View, space: Space, aspect: number, axis?: number): void {
  const framed = space.objectOf(camera.framed);
  const isAutomatic = axis !== undefined;
  const { meshes } = space;
  const hasModel = isAutomatic && getOrAdd(withModels, meshes, () => meshes.some(({ node }) => node.file));
  const hasAngle = isAutomatic && (camera.yaw ?? camera.pitch) !== undefined;
  if (!framed && !hasModel && !hasAngle) return;

  measureExtent(extent, space.root);
  if (!vec3.length(vec3.normalize(up, camera.up))) up[1] = 1;
  const distance = vec3.length(vec3.subtract(offset, eye, target)) || (offset[2] = 1);

  vec3.normalize(offset, offset);
  const radius = framed ? sphereOf(target, framed) : 0;
  if (!radius && !hasModel && !hasAngle) return;

  if (hasModel && !liesFlat(space, extent, axis, Math.abs(up[axis]) > 0.5)) {
    yawAxes(offset, side, up);
    vec3.normalize(offset, vec3.scaleAndAdd(offset, offset, up, Math.tan(MODEL_PITCH * DEGREE)));
  }
  let pitch = camera.pitch ?? Math.asin(clamp(vec3.dot(offset, up), -1, 1)) / DEGREE;
  if (camera.steering) pitch = clamp(pitch, camera.minPitch, camera.maxPitch);
  const centers = hasModel && !radius && !camera.target;
  const tight = tightDistance(camera, radius ? framed! : space.root, target, up, pitch, aspect, centers);
  vec3.scaleAndAdd(eye, target, offset, tight < Infinity ? tight : distance);
}

export const FRAMING = { placers: { camera: place } };
