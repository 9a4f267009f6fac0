// A floating origin, for survey coordinates with more digits than a float32. A node may get an anchor: a point in its
// own space, near what the camera sees, that its vertices and children are measured from. The large numbers cancel
// here, in doubles, and only small ones reach the instance data. This chunk is loaded only for scenes that need it.

import { mat4, vec3 } from 'gl-matrix';
import { sameItems } from '../../../support/collections.js';
import { INSTANCE_FLOATS } from '../../../values/instance-layout.js';
import type { Vector3 } from '../../../values/parsers.js';
import { farOrigin, measuredFrom, movedBy, recentered } from '../../geometry/index.js';
import type { MeshObject } from '../mesh-node.js';
import { markExtentStale, measureExtent } from './extent.js';
import { IDENTITY_SLOT } from './instance-table.js';
import type { Space } from './space.js';
import type { SpatialObject } from './spatial-object.js';
import { writeMatrix, writeWorldMatrix } from './transforms.js';

const ORIGIN: Vector3 = [0, 0, 0];
/** An anchor may drift by this share of the "far" distance before it moves, since a move rewrites many slots. */
const DRIFT = 1 / 8;
/** Every object is placed again when the size of what the camera sees has changed by this factor. */
const RESIZE = 4;
/** An extent that was measured from the wrong anchor is coarse, so it is measured again from the new one. */
const MOST_ROUNDS = 3;

const rows = new Float64Array(12);
const inDoubles = { floats: rows, edit: () => 0 };
const matrix = mat4.identity(new Float64Array(16));
const inverse = new Float64Array(16);
const extent = new Float32Array(4);

const transformed = (point: Vector3, by: mat4): Vector3 =>
  vec3.transformMat4([0, 0, 0], point, by) as unknown as Vector3;

const hasDrifted = (offset: Vector3, size: number): boolean =>
  !!farOrigin(offset.map((x) => x / DRIFT) as unknown as Vector3, size);

/** The anchor for a node with children and no vertices, whose own matrix is in `matrix`. */
function anchorOfGroup({ anchor, parent, table }: SpatialObject, size: number): Vector3 | undefined {
  const at = parent!.worldSlot * INSTANCE_FLOATS;
  const { floats } = table;
  const sizeInParent = size / Math.hypot(floats[at], floats[at + 1], floats[at + 2]);
  const offsetOf = (point: Vector3): Vector3 => measuredFrom(parent!.anchor, transformed(point, matrix));
  if (!farOrigin(offsetOf(ORIGIN), sizeInParent) || !mat4.invert(inverse, matrix)) return undefined;
  return anchor && !hasDrifted(offsetOf(anchor), sizeInParent)
    ? anchor
    : transformed(parent!.anchor ?? ORIGIN, inverse);
}

/** Writes a node's translation, from its parent's anchor to its own. `size` is the size of what the camera sees. */
function place(object: SpatialObject, size: number, placesAll: boolean): void {
  const { table, slot, geometry, anchor: before } = object;
  const isBranch = object.worldSlot !== IDENTITY_SLOT;
  writeMatrix(inDoubles, slot, object.node);
  for (let i = 0; i < 12; i++) matrix[4 * (i % 4) + (i >> 2)] = rows[i];
  const anchor = (object.anchor = geometry
    ? origins.get(geometry)
    : isBranch
      ? anchorOfGroup(object, size)
      : undefined);
  const offset = measuredFrom(object.parent!.anchor, transformed(anchor ?? ORIGIN, matrix));
  const at = table.edit(slot);
  for (let axis = 0; axis < 3; axis++) table.floats[at + 4 * axis + 3] = offset[axis];
  markExtentStale(object);
  if (!isBranch) return;
  writeWorldMatrix(table, object);
  for (const child of placesAll || anchor !== before ? object.children : object.branches)
    place(child, size, placesAll);
}

/** The origin of each recentred geometry. */
const origins = new WeakMap<object, Vector3>();

const isStretched = ({ parent }: SpatialObject): boolean =>
  !!parent && (!!parent.node.stretchesAxes || isStretched(parent));

function chooseGeometry(mesh: MeshObject): void {
  // A skinned or morphed mesh is not recentred: its deformation expects the original vertices.
  if (!mesh.geometry || mesh.node.file?.poseAt !== undefined) return;
  const { original, geometry, origin } = recentered(mesh.geometry, isStretched(mesh));
  if (origin) origins.set(geometry, origin);
  // An author's vertex shader may rely on the original coordinates.
  const wanted = mesh.material?.code?.vertex ? original : geometry;
  if (wanted === mesh.geometry) return;
  mesh.geometry = wanted;
  mesh.batch = undefined;
}

/** The point that a layer is seen from or around, in the page's coordinates, and the size of what is seen there. */
function findFocus({ layer: { camera }, root }: Space): [focus: Vector3, size: number] {
  if (!camera) return [ORIGIN, 1];
  const { position, target } = camera as { position?: Vector3; target?: Vector3 };
  if (position && target) return [target, vec3.distance(position, target) || 1];
  measureExtent(extent, root);
  const center = movedBy(root.anchor, [extent[0], extent[1], extent[2]]);
  const focus = position ?? target ?? center;
  return [focus, vec3.distance(focus, center) + extent[3]];
}

function anchorOfLayer(old: Vector3 | undefined, focus: Vector3, size: number): Vector3 | undefined {
  const wanted = farOrigin(focus, size);
  const isAlike = old && wanted && sameItems(old.map(Boolean), wanted.map(Boolean));
  return isAlike && !hasDrifted(measuredFrom(old, wanted), size) ? old : wanted;
}

/** Keeps the anchors of one layer. */
export class Anchors {
  /** The objects whose transform has been written since the last update. */
  readonly moved: SpatialObject[] = [];
  /** The `membersVersion` and view size that the layer was last placed for. */
  #placedAt = -1;
  #size = 1;

  constructor(private readonly space: Space) {}

  update(): void {
    const { space } = this;
    const { root, layer } = space;
    const moved = this.moved.splice(0);
    if (this.#placedAt === layer.membersVersion) {
      for (const object of moved) place(object, this.#size, false);
    } else {
      space.meshes.forEach(chooseGeometry);
      layer.regroup();
      this.#placeAll(this.#size);
    }
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const [focus, size] = findFocus(space);
      const anchor = anchorOfLayer(root.anchor, focus, size);
      const growth = size / this.#size;
      if (anchor === root.anchor && growth < RESIZE && growth > 1 / RESIZE) return;
      root.anchor = anchor;
      this.#placeAll(size);
    }
  }

  #placeAll(size: number): void {
    const { space } = this;
    for (const child of space.root.children) place(child, size, true);
    space.layer.version++;
    space.version++;
    this.#placedAt = space.layer.membersVersion;
    this.#size = size;
  }
}
