import type { Problem } from '../diagnostics/problem.js';
import { NONE } from '../support/collections.js';
import type { Lazy } from '../support/lazy.js';
import { markExtentStale } from './extent.js';
import type { Geometry } from './geometry.js';
import type { Layer } from './layer.js';
import { Change, ResourceNode, type SceneNode, unreadyNodes } from './node.js';
import { NO_RECORD, type MeshPlacement, type Placement } from './placement.js';
import { RECORD } from '../values/record-layout.js';
import { RecordTable, WORLD_RECORD } from './record-table.js';
import type { CanvasNode, MeshNode, SpatialNode } from './spatial-nodes.js';
import { writePaint } from './paint.js';
import { writeMatrix, writeWorldMatrix } from './transforms.js';
import { TreeWalk } from './tree-walk.js';

/** Marks a placement as being in the queue, whatever its changes. */
const QUEUED = 1 << 16;
/** Marks a branch whose world matrix has yet to be rewritten. */
const MOVED_BRANCH = 1 << 17;

/** Rewrites the records of a scene with far coordinates, so that they hold small numbers. */
export interface Anchoring {
  /** Those whose transform has been written since the last update. */
  readonly moved: Placement[];
  update(layers: readonly Layer[]): void;
}

/** All that one canvas draws, and what has changed in it since the last frame. */
export class Scene {
  readonly table = new RecordTable();
  placements: readonly Placement[] = NONE;
  layers: readonly Layer[] = NONE;
  #loading: readonly SceneNode[] = NONE;
  /** It keeps its length, since growing it again for every frame would leave garbage. */
  readonly #queue: (Placement | undefined)[] = [];
  #queued = 0;
  readonly #movedBranches: Placement[] = [];
  #needsWalk = true;
  #restylesAll = false;
  #reshapesAll = false;
  #hasToldOfChange = false;
  #anchors?: Anchoring;
  /** Undefined until a far coordinate is met. */
  #awaitsAnchors?: boolean;

  constructor(
    readonly root: CanvasNode,
    private readonly geometryOf: (mesh: MeshNode) => Geometry | undefined,
    /** Called once for all the changes between two updates. */
    private readonly onChange: () => void,
    private readonly anchoring: Lazy<new () => Anchoring>,
  ) {}

  get isLoading(): boolean {
    return this.isUnready || this.#loading.some((node) => node.loading);
  }

  get isUnready(): boolean {
    return (
      this.#awaitsAnchors ||
      (unreadyNodes.size > 0 && this.placements.some(({ node }) => unreadyNodes.has(node)))
    );
  }

  /** Something is too far from the origin for 32-bit floats. */
  needAnchors(): void {
    const { anchoring, root } = this;
    if (this.#awaitsAnchors !== undefined) return;
    this.#awaitsAnchors = true;
    void anchoring
      .load()
      .then(
        (Anchors) => (this.#anchors = new Anchors()),
        (problem: Problem) => root.owner.report(anchoring.purpose, problem),
      )
      .then(() => {
        this.#awaitsAnchors = false;
        root.touch(Change.Redraw);
      });
  }

  touch(placement: Placement, change: number): void {
    this.queue(placement, change);
    if (change >= Change.Shape) {
      if (change & (Change.Structure | Change.Resources)) this.#needsWalk = true;
      if (change & Change.Resources && (placement.isNamed || placement.node instanceof ResourceNode))
        this.#restylesAll = true;
      if (change & Change.Shape && placement.isNamed) this.#reshapesAll = true;
    }
    if (this.#hasToldOfChange) return;
    this.#hasToldOfChange = true;
    this.onChange();
  }

  queue(placement: Placement, change: number): void {
    if (!placement.changes) this.#queue[this.#queued++] = placement;
    placement.changes |= change | QUEUED;
  }

  /** Has every material gathered again, as when a shader turns out not to compile. */
  restyle(): void {
    this.#needsWalk = this.#restylesAll = true;
  }

  /** Brings layers, materials, geometry and the table up to date with the nodes. */
  update(): void {
    this.#hasToldOfChange = false;
    if (this.#needsWalk) {
      const walk = new TreeWalk(this, this.#restylesAll);
      this.placements = walk.placements;
      this.layers = walk.layers;
      this.#loading = walk.loading;
      this.#needsWalk = this.#restylesAll = false;
    }
    const queue = this.#queue;
    for (let i = 0; i < this.#queued; i++) this.#apply(queue[i]!);
    queue.fill(undefined, 0, this.#queued);
    this.#queued = 0;
    if (this.#reshapesAll) {
      for (const layer of this.layers) for (const mesh of layer.meshes) this.#updateGeometry(mesh);
      this.#reshapesAll = false;
    }
    // Parents come first in document order, and rewrite the branches under them.
    if (this.#movedBranches.length > 1) this.#movedBranches.sort((a, b) => a.order - b.order);
    for (const branch of this.#movedBranches) if (branch.changes & MOVED_BRANCH) this.#updateBranch(branch);
    this.#movedBranches.length = 0;
    this.#anchors?.update(this.layers);
  }

  dispose(): void {
    for (const placement of this.placements) placement.detach();
  }

  #apply(placement: Placement): void {
    const { changes, layer, node } = placement;
    placement.changes = 0;
    if (layer && changes & (Change.Redraw | Change.Transform | Change.Paint)) layer.version++;
    if (placement.record === NO_RECORD) return;
    if (changes & Change.Transform) this.#updateTransform(placement as Placement<SpatialNode>);
    if (node.kind !== 'mesh') return;
    if (changes & Change.Shape) {
      this.#updateGeometry(placement as MeshPlacement);
      this.#regroup(placement);
    }
    if (changes & Change.Paint) this.#updatePaint(placement as MeshPlacement);
  }

  #regroup(placement: Placement): void {
    placement.batch = undefined;
    placement.layer!.regroup();
  }

  #updateTransform(placement: Placement<SpatialNode>): void {
    const { table } = this;
    const { node, record } = placement;
    if (writeMatrix(table, record, node)) this.needAnchors();
    this.#anchors?.moved.push(placement);
    table.floats[table.edit(record) + RECORD.parent] = placement.parent!.worldRecord;
    placement.flips = node.scale[0] * node.scale[1] * node.scale[2] < 0;
    placement.layer!.spaceVersion++;
    markExtentStale(placement);
    if (placement.worldRecord === WORLD_RECORD) return this.#updateMirroring(placement);
    placement.changes = MOVED_BRANCH;
    this.#movedBranches.push(placement);
  }

  #updateMirroring(placement: Placement): void {
    const isMirrored = placement.flips !== placement.parent!.isMirrored;
    if (isMirrored === placement.isMirrored) return;
    placement.isMirrored = isMirrored;
    this.#regroup(placement);
    for (const child of placement.children) this.#updateMirroring(child);
  }

  #updateBranch(branch: Placement): void {
    branch.changes = 0;
    writeWorldMatrix(this.table, branch);
    this.#updateMirroring(branch);
    for (const inner of branch.branches) this.#updateBranch(inner);
  }

  #updatePaint(mesh: MeshPlacement): void {
    writePaint(this.table, mesh);
    const isFaded = mesh.node.color[3] * mesh.node.opacity < 1;
    if (isFaded === mesh.isFaded) return;
    mesh.isFaded = isFaded;
    mesh.layer!.regroup();
  }

  #updateGeometry(mesh: MeshPlacement): void {
    const geometry = this.geometryOf(mesh.node);
    if (geometry === mesh.geometry) return;
    mesh.geometry = geometry;
    writePaint(this.table, mesh);
    this.#regroup(mesh);
    markExtentStale(mesh);
  }
}
