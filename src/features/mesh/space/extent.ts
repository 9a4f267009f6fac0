import { INSTANCE_FLOATS } from '../../../values/instance-layout.js';
import { measuredFrom, type Bounds } from '../../geometry/index.js';
import type { SpatialObject } from './spatial-object.js';

// The scene's bounds, as a tree of bounding spheres: unlike an AABB, a sphere does not swell as it turns, so a camera
// that frames a spinning mesh holds still. Children are grouped by `GROUP_SIZE`, so a move remeasures only its group.

const GROUP_SIZE = 256;
/** How far a group may grow, as single meshes are added to it. */
export const LARGEST_GROUP = 2 * GROUP_SIZE;
/** Sentinel radii. */
const EMPTY = -1;
const STALE = -2;

const gathered = new Float32Array(4 * LARGEST_GROUP);

/** Invalidates the bounding spheres of an object and its ancestors. */
export function markExtentStale(object: SpatialObject): void {
  for (let node = object; !node.isSphereStale; node = node.parent) {
    node.isSphereStale = true;
    if (!node.parent) return;
    const groups = node.parent.childSpheres;
    if (groups) groups[4 * node.group + 3] = STALE;
  }
}

/** Grows the radius of the sphere at `at` to enclose the sphere at `other`. The centre stays put. */
function stretchAround(out: Float32Array, at: number, spheres: Float32Array, other: number): void {
  if (spheres[other + 3] < 0) return;
  const x = spheres[other] - out[at];
  const y = spheres[other + 1] - out[at + 1];
  const z = spheres[other + 2] - out[at + 2];
  const distance = Math.sqrt(x * x + y * y + z * z) + spheres[other + 3];
  if (distance > out[at + 3]) out[at + 3] = distance;
}

/** Writes one sphere around `count` others. */
function enclose(out: Float32Array, at: number, spheres: Float32Array, count: number): void {
  for (let axis = 0; axis < 3; axis++) {
    let min = Infinity;
    let max = -Infinity;
    for (let i = 0; i < 4 * count; i += 4) {
      const radius = spheres[i + 3];
      if (radius < 0) continue;
      if (spheres[i + axis] - radius < min) min = spheres[i + axis] - radius;
      if (spheres[i + axis] + radius > max) max = spheres[i + axis] + radius;
    }
    out[at + axis] = min > max ? 0 : (min + max) / 2;
  }
  out[at + 3] = EMPTY;
  for (let i = 0; i < 4 * count; i += 4) stretchAround(out, at, spheres, i);
}

/** The bounds of a node's own vertices, in its own space. */
export const ownBounds = ({ node, geometry }: SpatialObject): Bounds | undefined =>
  geometry && (node.reach ?? geometry.bounds);

function writeOwnSphere(out: Float32Array, at: number, object: SpatialObject): void {
  const bounds = object.geometry?.shape === 'screen' ? undefined : ownBounds(object);
  for (let axis = 0; axis < 3; axis++) out[at + axis] = bounds ? bounds.center[axis] : 0;
  out[at + 3] = bounds ? bounds.radius : EMPTY;
}

/** Writes the sphere around a node's geometry and children, in its own space. */
function measureContents(out: Float32Array, at: number, object: SpatialObject): void {
  const { children } = object;
  if (!children.length) return writeOwnSphere(out, at, object);
  const { spheres } = object.table;
  if (!object.childSpheres) {
    object.childGroups = [];
    children.forEach((child, i) =>
      (object.childGroups[(child.group = (i / GROUP_SIZE) | 0)] ??= []).push(child),
    );
  }
  const groupCount = object.childGroups.length;
  const groups = (object.childSpheres ??= new Float32Array(4 * groupCount + 4).fill(STALE));
  for (let group = 0; group < groupCount; group++) {
    if (groups[4 * group + 3] !== STALE) continue;
    const members = object.childGroups[group];
    const count = members.length;
    for (let i = 0; i < count; i++) {
      const child = members[i];
      if (!child.isSphereStale) continue;
      measureInParent(child);
      child.adjustSphere?.(spheres, 4 * child.slot);
    }
    for (let i = 0; i < count; i++) {
      const from = 4 * members[i].slot;
      for (let part = 0; part < 4; part++) gathered[4 * i + part] = spheres[from + part];
    }
    enclose(groups, 4 * group, gathered, count);
  }
  writeOwnSphere(groups, 4 * groupCount, object);
  enclose(out, at, groups, groupCount + 1);
  const { reach } = object.node;
  if (!reach) return;
  out.set(measuredFrom(object.anchor, reach.center), at);
  out[at + 3] = reach.radius;
  for (const { slot } of children) stretchAround(out, at, spheres, 4 * slot);
}

function measureInParent(object: SpatialObject): void {
  const { spheres, floats } = object.table;
  const at = 4 * object.slot;
  measureContents(spheres, at, object);
  object.isSphereStale = false;
  if (spheres[at + 3] < 0) return;
  const x = spheres[at];
  const y = spheres[at + 1];
  const z = spheres[at + 2];
  for (let axis = 0, row = object.slot * INSTANCE_FLOATS; axis < 3; axis++, row += 4) {
    spheres[at + axis] = floats[row] * x + floats[row + 1] * y + floats[row + 2] * z + floats[row + 3];
  }
  const { scale } = object.node;
  spheres[at + 3] *= Math.max(Math.abs(scale[0]), Math.abs(scale[1]), Math.abs(scale[2]));
}

/** Writes the sphere (x, y, z, radius) around all of a layer. An empty layer gets the unit sphere. */
export function measureExtent(out: Float32Array, root: SpatialObject): void {
  measureContents(out, 0, root);
  root.isSphereStale = false;
  if (!Number.isFinite(out[0] + out[1] + out[2] + out[3])) out.fill(0);
  if (out[3] <= 0) out[3] = 1;
}
