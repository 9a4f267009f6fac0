import { InstanceList } from '../../../gpu/vertex-array.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import type { Pass } from '../../../kernel/frame/pass.js';
import type { View } from '../../../kernel/graph/view.js';
import { registry } from '../../../kernel/registry.js';
import { sameItems } from '../../../support/collections.js';
import type { Space } from '../space/space.js';
import type { Frustum } from './culling.js';
import type { DrawCall } from './draw-calls.js';
import { orderDraws, type DrawOrder } from './draw-order.js';

/** Culling comes with the chunk for layers of several meshes. */
const FRUSTUMS = registry<new () => Frustum>('frustums');

/** Orders a layer in which some meshes must keep their place. */
const SEQUENCERS =
  registry<(space: Space, view: View, old?: DrawOrder) => DrawOrder | undefined>('sequencers');

/** The pass that draws a layer's meshes, as other passes see it. */
export interface MeshDrawing extends Pass {
  /** The list for the frame's present view, up to date. */
  drawList(): DrawList;
  /** Has the next regrouping make every program again. */
  recompile(): void;
}

export const drawListOf = (frame: Frame): DrawList | undefined =>
  (frame.passes.get('meshes') as MeshDrawing | undefined)?.drawList();

/** Caches one view's draw order and frustum culling. Each is recomputed only when its result may differ. */
export class DrawList {
  readonly instances: InstanceList;
  #frustum?: Frustum;
  readonly #seenThrough = new Float32Array(16);
  order?: DrawOrder;
  #seenAt = -1;
  #isCulled = false;

  constructor(gl: WebGL2RenderingContext) {
    this.instances = new InstanceList(gl);
  }

  /** Call when the layer's meshes, or their batches, have changed. */
  forget(): void {
    this.order = undefined;
  }

  update(space: Space, view: View): void {
    const old = this.order;
    const haveMeshesMoved = this.#seenAt !== space.version;
    const hasCameraMoved = !sameItems(this.#seenThrough, view.viewProjection);
    if (old && !haveMeshesMoved && !hasCameraMoved) return;
    this.#seenAt = space.version;
    this.#seenThrough.set(view.viewProjection);

    const isStale =
      !old || (haveMeshesMoved && old.isUpsetByMoves?.()) || (old.followsCamera && hasCameraMoved);
    const order = (this.order = isStale
      ? (SEQUENCERS.get('meshes')?.(space, view, old) ?? orderDraws(space, view))
      : old);
    const frustum = (this.#frustum ??= FRUSTUMS.ask((Kind) => new Kind()));
    frustum?.aim(view.viewProjection, space.table.floats);
    const culls = !!frustum?.isWorthUsingOn(space.meshes);
    if (isStale || culls || this.#isCulled) this.#list(order.calls, culls);
    this.#isCulled = culls;
  }

  /** Fills the instance list. Within each draw call, culled meshes go last: they may still cast shadows. */
  #list(calls: readonly DrawCall[], culls: boolean): void {
    const frustum = this.#frustum!;
    const instances = this.instances.edit(calls.reduce((sum, { meshes }) => sum + meshes.length, 0));
    let end = 0;
    for (const call of calls) {
      const { meshes, batch } = call;
      const { pool } = batch.spec.material;
      let shown = (call.first = end);
      let hidden = (end += meshes.length);
      for (let i = 0; i < meshes.length; i++)
        instances[culls && frustum.excludes(meshes[i]) ? --hidden : shown++] = pool
          ? meshes[i].pooledSlot
          : meshes[i].slot;
      call.shown = shown - call.first;
    }
    this.instances.upload();
  }
}
