import { NONE } from '../../support/collections.js';
import type { CanvasNode } from './canvas-node.js';
import type { Layer } from './layer.js';
import { Change, Readiness, ResourceNode, type SceneNode } from './node.js';
import type { RenderObject, SceneQueue } from './render-object.js';
import { TreeWalk } from './tree-walk.js';

/** Marks a render object as being in the queue, whatever its changes. */
const QUEUED = 1 << 16;

/** All that one canvas draws, and what has changed in it since the last frame. */
export class Scene implements SceneQueue {
  objects: readonly RenderObject[] = NONE;
  layers: readonly Layer[] = NONE;
  /** Something has changed since the last update. */
  isDirty = false;
  /** The next update will walk the tree. */
  needsWalk = true;
  #unready: readonly SceneNode[] = NONE;
  /** The dirty objects. The array keeps its length, since growing it again for every frame would make garbage. */
  readonly #queue: (RenderObject | undefined)[] = [];
  #queued = 0;
  #restylesAll = false;
  #reshapesAll = false;

  constructor(
    readonly root: CanvasNode,
    /** Called once for all the changes between two updates. */
    private readonly onChange: () => void,
  ) {}

  get readiness(): number {
    return this.#unready.reduce<number>((most, { readiness }) => Math.max(most, readiness), Readiness.Ready);
  }

  markDirty(object: RenderObject, change: number): void {
    this.queue(object, change);
    if (change >= Change.Shape) {
      if (change & (Change.Structure | Change.Resources)) this.needsWalk = true;
      if (change & Change.Resources && (object.isNamed || object.node instanceof ResourceNode))
        this.#restylesAll = true;
      if (change & Change.Shape && object.isNamed) this.#reshapesAll = true;
    }
    if (this.isDirty) return;
    this.isDirty = true;
    this.onChange();
  }

  queue(object: RenderObject, change: number): void {
    if (!object.changes) this.#queue[this.#queued++] = object;
    object.changes |= change | QUEUED;
  }

  /** Has the next update resolve every material again, as when a shader turns out not to compile. */
  restyle(): void {
    this.needsWalk = this.#restylesAll = true;
  }

  /** Brings the layers up to date with the nodes. */
  update(): void {
    this.isDirty = false;
    if (this.needsWalk) {
      const restylesAll = this.#restylesAll;
      this.needsWalk = this.#restylesAll = false;
      const walk = new TreeWalk(this, this.objects, restylesAll);
      this.objects = walk.objects;
      this.layers = walk.layers;
      this.#unready = walk.unready;
    }
    const queue = this.#queue;
    for (let i = 0; i < this.#queued; i++) {
      const object = queue[i]!;
      const { changes, layer } = object;
      object.changes = 0;
      if (!layer) continue;
      if (changes & (Change.Redraw | Change.Transform | Change.Paint)) layer.version++;
      if (object.node.isSpatial) layer.space!.apply(object, changes);
    }
    queue.fill(undefined, 0, this.#queued);
    this.#queued = 0;
    for (const { space } of this.layers) space?.update(this.#reshapesAll);
    this.#reshapesAll = false;
    // The update itself may have asked for a chunk, which changes the scene's readiness.
    if (this.isDirty) this.update();
  }

  dispose(): void {
    for (const object of this.objects) object.detach();
  }
}
