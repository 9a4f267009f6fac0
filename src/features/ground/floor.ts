import { mat4, type vec3 } from 'gl-matrix';
import type { Layer } from '../../kernel/graph/layer.js';
import type { CameraNode } from '../camera/index.js';
import { measuredFrom, type Bounds, type Geometry } from '../geometry/index.js';
import { drawnGeometry, ownBounds, spaceOf, worldMatrix, type MeshObject } from '../mesh/index.js';
import { spanAlong } from '../picking/index.js';
import { eachMeshAtRest } from './rest-pose.js';

/** Where the floor is. */
export interface Floor {
  /** Along an axis of the world, with length 1. */
  up: vec3;
  /** The point of the floor under the middle of the scene. */
  center: vec3;
  /** The width of the scene at rest. The shadow blurs in proportion, and takes in what is up to this high. */
  size: number;
  /** How far the shadow's map goes from `center`: `size`, or more while animations spread the scene out. */
  reach: number;
}

/** The least and the greatest coordinates along each axis, in turn. */
const emptyBox = (): number[] => [0, 1, 2].flatMap(() => [Infinity, -Infinity]);

const own = new Float64Array(6);
const world = new Float64Array(16);

/** Grows a box around a mesh's bounds, and leaves theirs in `own`. The sphere keeps a round mesh from swelling as it turns. */
function include(box: number[], { min, max, center, radius }: Bounds, rows: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    let [low, high, middle, stretch] = [0, 0, 0, 0];
    for (let i = 0; i < 3; i++) {
      const factor = rows[4 * axis + i];
      low += factor * (factor < 0 ? max : min)[i];
      high += factor * (factor < 0 ? min : max)[i];
      middle += factor * center[i];
      stretch += factor * factor;
    }
    const half = radius * Math.sqrt(stretch);
    own[2 * axis] = rows[4 * axis + 3] + Math.max(low, middle - half);
    own[2 * axis + 1] = rows[4 * axis + 3] + Math.min(high, middle + half);
    if (own[2 * axis] < box[2 * axis]) box[2 * axis] = own[2 * axis];
    if (own[2 * axis + 1] > box[2 * axis + 1]) box[2 * axis + 1] = own[2 * axis + 1];
  }
}

const lowestVertices = new WeakMap<MeshObject, { geometry: Geometry; rise: number[]; low: number }>();

/** The height of a mesh's lowest vertex above its origin. Moving, resizing, or turning it about `up` visits no vertex. */
function lowestVertex(mesh: MeshObject, geometry: Geometry, upwards: number[]): number {
  const length = Math.hypot(...upwards);
  if (!length) return 0;
  const rise = upwards.map((part) => part / length);
  let known = lowestVertices.get(mesh);
  if (known?.geometry !== geometry || known.rise.some((part, i) => Math.abs(part - rise[i]) > 1e-9))
    lowestVertices.set(
      mesh,
      (known = { geometry, rise, low: spanAlong(geometry, rise[0], rise[1], rise[2])[0] }),
    );
  return known.low * length;
}

/** The axis of the world that is nearest to the camera's `up`. */
export function upOf({ camera }: Layer): vec3 {
  const up = (camera as CameraNode | undefined)?.up ?? [0, 1, 0];
  const axis = [0, 2].reduce((best, other) => (Math.abs(up[other]) > Math.abs(up[best]) ? other : best), 1);
  return [0, 1, 2].map((other) => (other === axis ? Math.sign(up[axis]) || 1 : 0));
}

/** Without `y`, the floor is under the lowest vertex at rest. Only meshes whose bounds could be lowest are searched for it. */
export function floorOf(layer: Layer, up: vec3, y: number | undefined): Floor | undefined {
  const { root, meshes } = spaceOf(layer);
  const axis = Array.from(up).findIndex(Boolean);
  const sign = up[axis];
  const [rest, present] = [emptyBox(), emptyBox()];
  const underside = (box: ArrayLike<number>): number => sign * box[2 * axis + Number(sign < 0)];

  let lowest = Infinity;
  const heightOf = (mesh: MeshObject, geometry: Geometry, rows: Float64Array): number =>
    sign * rows[4 * axis + 3] +
    lowestVertex(
      mesh,
      geometry,
      [0, 1, 2].map((i) => sign * rows[4 * axis + i]),
    );
  let deepestHeight = (): number => Infinity;
  eachMeshAtRest(root, up, (mesh, geometry, rows) => {
    if (!geometry.bounds) return;
    const before = underside(rest);
    include(rest, geometry.bounds, rows);
    if (underside(rest) < before) deepestHeight = heightOf.bind(null, mesh, geometry, rows.slice());
  });
  if (y === undefined) {
    lowest = deepestHeight();
    if (lowest > underside(rest))
      eachMeshAtRest(root, up, (mesh, geometry, rows) => {
        if (!geometry.bounds) return;
        include(rest, geometry.bounds, rows);
        if (underside(own) < lowest) lowest = Math.min(lowest, heightOf(mesh, geometry, rows));
      });
  }
  for (const mesh of meshes) {
    const bounds = mesh.geometry?.shape !== 'screen' && drawnGeometry(mesh) && ownBounds(mesh);
    if (bounds) include(present, bounds, mat4.transpose(world, worldMatrix(world, mesh)) as Float64Array);
  }

  const widths = (box: number[], heightShare: number): number[] =>
    [0, 1, 2].map((other) => (box[2 * other + 1] - box[2 * other]) * (other === axis ? heightShare : 1));
  // A tall, thin thing has a shadow that is wider than itself.
  const size = Math.max(...widths(rest, 0.6));
  const center = [0, 1, 2].map((other) => (present[2 * other] + present[2 * other + 1]) / 2);
  center[axis] = y === undefined ? sign * lowest : measuredFrom(root.anchor, [y, y, y])[axis];
  const reach = (size + Math.max(size, ...widths(present, 0))) / 2;
  return size > 0 && center.every(Number.isFinite) ? { up, center, size, reach } : undefined;
}
