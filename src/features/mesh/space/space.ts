import { mat4 } from 'gl-matrix';
import { Chunk } from '../../../kernel/chunk.js';
import type { Layer, LayerSpace, Walk } from '../../../kernel/graph/layer.js';
import { Change, Readiness, type SceneNode } from '../../../kernel/graph/node.js';
import type { SceneQueue } from '../../../kernel/graph/render-object.js';
import type { View } from '../../../kernel/graph/view.js';
import { NONE, sameItems } from '../../../support/collections.js';
import { INSTANCE_DATA } from '../../../values/instance-layout.js';
import { materialAt } from '../../material/index.js';
import type { MeshObject } from '../mesh-node.js';
import type { Anchors } from './anchors.js';
import { markExtentStale, measureExtent } from './extent.js';
import { IDENTITY_SLOT, InstanceTable } from './instance-table.js';
import { SpaceWalk } from './space-walk.js';
import type { SpatialNode } from './spatial-node.js';
import { SpatialObject } from './spatial-object.js';
import { writeMatrix, writeWorldMatrix } from './transforms.js';

const ANCHORS = new Chunk('far coordinates', () => import('./anchors.js'));

/** How far a scene may reach, as a multiple of its bounding radius, when shaders place its vertices. */
const UNKNOWN_REACH = 2 ** 8;

/** How far from its centre a layer with this bounding radius may draw. */
export const reachOf = (radius: number, isUnbounded: boolean): number =>
  radius * (isUnbounded ? UNKNOWN_REACH : 1.01);

// Fitted planes go in powers of two, so that depth values stay exact and hold still while things move.
export const powerOfTwoAbove = (value: number): number => 2 ** Math.ceil(Math.log2(value));

const extent = new Float32Array(4);

export const spaceOf = (layer: Layer): Space => layer.space as Space;

/** The transforms, instance data and bounding spheres of one layer. */
export class Space implements LayerSpace {
  readonly table = new InstanceTable();
  /** Stands for the layer's own node, as the parent of the top-level objects. */
  readonly root: SpatialObject;
  meshes: readonly MeshObject[] = NONE;
  /** Counts changes of transform. */
  version = 0;
  /** Called at the end of each update. It may move objects, and update again. */
  declare onUpdated?: () => void;
  readonly #movedBranches: SpatialObject[] = [];
  #isFar = false;
  #anchors?: Anchors;

  constructor(
    readonly layer: Layer,
    scene: SceneQueue,
  ) {
    this.root = Object.assign(new SpatialObject(scene, layer.node as SpatialNode), {
      layer,
      table: this.table,
    });
  }

  /** A node's render object in this layer, if it is drawn here. */
  objectOf(node: SceneNode | undefined): SpatialObject | undefined {
    if (node === this.layer.node) return this.root;
    let object = node?.renderObject;
    while (object && object.layer !== this.layer) object = object.next;
    return object as SpatialObject | undefined;
  }

  /** Loads the anchoring chunk. Called when something is too far from the origin for 32-bit floats. */
  needAnchors(): void {
    const { node } = this.layer;
    if (this.#isFar) return;
    this.#isFar = true;
    node.owner.require(ANCHORS, Readiness.Blocking);
    node.markDirty(Change.Redraw);
  }

  walk(walk: Walk, restyles: boolean): void {
    const { root, layer } = this;
    // A drawn texture inherits resources from outside its layer, so every walk resolves its material.
    const material = materialAt(layer.node);
    restyles ||= material.key !== root.material?.key;
    if (restyles) root.material = material;
    const spaceWalk = new SpaceWalk(walk);
    spaceWalk.walkChildren(root, restyles);
    if (!sameItems(spaceWalk.meshes, this.meshes)) layer.regroup();
    this.meshes = spaceWalk.meshes as MeshObject[];
  }

  apply(object: SpatialObject, changes: number): void {
    const { node } = object;
    if (changes & Change.Transform) this.#updateTransform(object);
    if (!(changes & (Change.Paint | Change.Shape)) || !node.update) return;
    node.update(object, changes);
    // `Change.Shape` also covers sides, blending and shading, which change the batch but not the geometry.
    if (changes & Change.Shape) object.rebatch();
  }

  update(reshapes: boolean): void {
    const moved = this.#movedBranches;
    if (reshapes) for (const mesh of this.meshes) mesh.node.update(mesh, Change.Shape);
    // Parents come first in document order, and rewrite the branches under them.
    if (moved.length > 1) moved.sort((a, b) => a.order - b.order);
    for (const branch of moved) if (branch.hasMoved) this.#updateBranch(branch);
    moved.length = 0;
    if (this.#isFar && ANCHORS.module) (this.#anchors ??= new ANCHORS.module.Anchors(this)).update();
    this.onUpdated?.();
  }

  /** With no camera, x and y run from -1 to 1, and depth is fitted to the scene. */
  aim(view: View, _layer: Layer, _aspect: number, isUnbounded: boolean): void {
    measureExtent(extent, this.root);
    const depth = powerOfTwoAbove(Math.abs(extent[2]) + reachOf(extent[3], isUnbounded));
    mat4.identity(view.view);
    view.eye.fill(0)[2] = depth;
    view.isOrthographic = true;
    view.viewProjection.set(mat4.ortho(view.projection, -1, 1, -1, 1, -depth, depth));
  }

  #updateTransform(object: SpatialObject): void {
    const { table } = this;
    const { node, slot } = object;
    if (writeMatrix(table, slot, node)) this.needAnchors();
    this.#anchors?.moved.push(object);
    table.floats[table.edit(slot) + INSTANCE_DATA.parent] = object.parent!.worldSlot;
    object.flips = node.scale[0] * node.scale[1] * node.scale[2] < 0;
    this.version++;
    markExtentStale(object);
    if (object.worldSlot === IDENTITY_SLOT) return this.#updateMirroring(object);
    object.hasMoved = true;
    this.#movedBranches.push(object);
  }

  #updateMirroring(object: SpatialObject): void {
    const isMirrored = object.flips !== object.parent!.isMirrored;
    if (isMirrored === object.isMirrored) return;
    object.isMirrored = isMirrored;
    object.rebatch();
    for (const child of object.children) this.#updateMirroring(child);
  }

  #updateBranch(branch: SpatialObject): void {
    branch.hasMoved = false;
    writeWorldMatrix(this.table, branch);
    this.#updateMirroring(branch);
    for (const inner of branch.branches) this.#updateBranch(inner);
  }
}
