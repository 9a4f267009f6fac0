import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Chunk } from '../../support/chunk.js';
import { NONE } from '../../support/collections.js';
import { INSTANCE_DATA } from '../../values/instance-layout.js';
import type { CanvasNode } from './canvas-node.js';
import { markExtentStale } from './extent.js';
import { IDENTITY_SLOT, InstanceTable } from './instance-table.js';
import type { Layer } from './layer.js';
import { Change, ResourceNode, unreadyNodes, type SceneNode } from './node.js';
import { NO_SLOT, type RenderObject } from './render-object.js';
import type { SpatialNode } from './spatial-node.js';
import { writeMatrix, writeWorldMatrix } from './transforms.js';
import { TreeWalk } from './tree-walk.js';

/** Marks a render object as being in the queue, whatever its changes. */
const QUEUED = 1 << 16;
/** Marks a branch whose world matrix has yet to be rewritten. */
const MOVED_BRANCH = 1 << 17;

/** Rewrites the instance data of a scene with far coordinates, so that the 32-bit floats hold small numbers. */
export interface Anchoring {
  /** The objects whose transform has been written since the last update. */
  readonly moved: RenderObject[];
  update(layers: readonly Layer[]): void;
}

/** All that one canvas draws, and what has changed in it since the last frame. */
export class Scene {
  readonly table = new InstanceTable();
  objects: readonly RenderObject[] = NONE;
  layers: readonly Layer[] = NONE;
  #loading: readonly SceneNode[] = NONE;
  /** The dirty objects. The array keeps its length, since growing it again for every frame would make garbage. */
  readonly #queue: (RenderObject | undefined)[] = [];
  #queued = 0;
  readonly #movedBranches: RenderObject[] = [];
  #needsWalk = true;
  #restylesAll = false;
  #reshapesAll = false;
  #hasToldOfChange = false;
  #anchors?: Anchoring;
  /** Undefined until a far coordinate is met. */
  #awaitsAnchors?: boolean;

  constructor(
    readonly root: CanvasNode,
    /** Called once for all the changes between two updates. */
    private readonly onChange: () => void,
    private readonly anchoring: Chunk<new () => Anchoring>,
  ) {}

  get isLoading(): boolean {
    return this.isUnready || this.#loading.some((node) => node.isLoading);
  }

  get isUnready(): boolean {
    return (
      this.#awaitsAnchors ||
      (unreadyNodes.size > 0 && this.objects.some(({ node }) => unreadyNodes.has(node)))
    );
  }

  /** Loads the anchoring chunk. Called when something is too far from the origin for 32-bit floats. */
  needAnchors(): void {
    const { anchoring, root } = this;
    if (this.#awaitsAnchors !== undefined) return;
    this.#awaitsAnchors = true;
    void anchoring
      .load()
      .then(
        (Anchors) => (this.#anchors = new Anchors()),
        (problem: Diagnostic) => root.owner.report(anchoring.purpose, problem),
      )
      .then(() => {
        this.#awaitsAnchors = false;
        root.markDirty(Change.Redraw);
      });
  }

  markDirty(object: RenderObject, change: number): void {
    this.queue(object, change);
    if (change >= Change.Shape) {
      if (change & (Change.Structure | Change.Resources)) this.#needsWalk = true;
      if (change & Change.Resources && (object.isNamed || object.node instanceof ResourceNode))
        this.#restylesAll = true;
      if (change & Change.Shape && object.isNamed) this.#reshapesAll = true;
    }
    if (this.#hasToldOfChange) return;
    this.#hasToldOfChange = true;
    this.onChange();
  }

  queue(object: RenderObject, change: number): void {
    if (!object.changes) this.#queue[this.#queued++] = object;
    object.changes |= change | QUEUED;
  }

  /** Has the next update resolve every material again, as when a shader turns out not to compile. */
  restyle(): void {
    this.#needsWalk = this.#restylesAll = true;
  }

  /** Brings layers, materials, geometry and the instance table up to date with the nodes. */
  update(): void {
    this.#hasToldOfChange = false;
    if (this.#needsWalk) {
      const walk = new TreeWalk(this, this.#restylesAll);
      this.objects = walk.objects;
      this.layers = walk.layers;
      this.#loading = walk.loading;
      this.#needsWalk = this.#restylesAll = false;
    }
    const queue = this.#queue;
    for (let i = 0; i < this.#queued; i++) this.#apply(queue[i]!);
    queue.fill(undefined, 0, this.#queued);
    this.#queued = 0;
    if (this.#reshapesAll) {
      for (const layer of this.layers) for (const mesh of layer.meshes) mesh.node.update(mesh, Change.Shape);
      this.#reshapesAll = false;
    }
    // Parents come first in document order, and rewrite the branches under them.
    if (this.#movedBranches.length > 1) this.#movedBranches.sort((a, b) => a.order - b.order);
    for (const branch of this.#movedBranches) if (branch.changes & MOVED_BRANCH) this.#updateBranch(branch);
    this.#movedBranches.length = 0;
    this.#anchors?.update(this.layers);
  }

  dispose(): void {
    for (const object of this.objects) object.detach();
  }

  #apply(object: RenderObject): void {
    const { changes, layer, node } = object;
    object.changes = 0;
    if (layer && changes & (Change.Redraw | Change.Transform | Change.Paint)) layer.version++;
    if (object.slot === NO_SLOT) return;
    if (changes & Change.Transform) this.#updateTransform(object as RenderObject<SpatialNode>);
    if (!(changes & (Change.Paint | Change.Shape)) || !node.update) return;
    node.update(object, changes);
    // `Change.Shape` also covers sides, blending and shading, which change the batch but not the geometry.
    if (changes & Change.Shape) object.rebatch();
  }

  #updateTransform(object: RenderObject<SpatialNode>): void {
    const { table } = this;
    const { node, slot } = object;
    if (writeMatrix(table, slot, node)) this.needAnchors();
    this.#anchors?.moved.push(object);
    table.floats[table.edit(slot) + INSTANCE_DATA.parent] = object.parent!.worldSlot;
    object.flips = node.scale[0] * node.scale[1] * node.scale[2] < 0;
    object.layer!.spaceVersion++;
    markExtentStale(object);
    if (object.worldSlot === IDENTITY_SLOT) return this.#updateMirroring(object);
    object.changes = MOVED_BRANCH;
    this.#movedBranches.push(object);
  }

  #updateMirroring(object: RenderObject): void {
    const isMirrored = object.flips !== object.parent!.isMirrored;
    if (isMirrored === object.isMirrored) return;
    object.isMirrored = isMirrored;
    object.rebatch();
    for (const child of object.children) this.#updateMirroring(child);
  }

  #updateBranch(branch: RenderObject): void {
    branch.changes = 0;
    writeWorldMatrix(this.table, branch);
    this.#updateMirroring(branch);
    for (const inner of branch.branches) this.#updateBranch(inner);
  }
}
