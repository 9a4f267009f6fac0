import { InstanceList } from '../../../gpu/vertex-array.js';
import type { Layer } from '../../../kernel/graph/layer.js';
import { sameItems } from '../../../support/collections.js';
import type { View } from '../../camera/view.js';
import { Frustum } from './culling.js';
import type { DrawCall } from './draw-calls.js';
import { orderDraws, type DrawOrder } from './draw-order.js';

/** Caches one pass's draw order and frustum culling. Each is recomputed only when its result may differ. */
export class DrawList {
  readonly instances: InstanceList;
  readonly #frustum = new Frustum();
  readonly #seenThrough = new Float32Array(16);
  #order?: DrawOrder;
  #seenAt = -1;
  #isCulled = false;

  constructor(gl: WebGL2RenderingContext) {
    this.instances = new InstanceList(gl);
  }

  /** Call when the layer's meshes, or their batches, have changed. */
  forget(): void {
    this.#order = undefined;
  }

  orderFor(layer: Layer, view: View): DrawOrder {
    const old = this.#order;
    const haveMeshesMoved = this.#seenAt !== layer.spaceVersion;
    const hasCameraMoved = !sameItems(this.#seenThrough, view.viewProjection);
    if (old && !haveMeshesMoved && !hasCameraMoved) return old;
    this.#seenAt = layer.spaceVersion;
    this.#seenThrough.set(view.viewProjection);

    const isStale =
      !old || (haveMeshesMoved && old.isUpsetByMoves?.()) || (old.followsCamera && hasCameraMoved);
    const order = (this.#order = isStale ? orderDraws(layer, view) : old);
    this.#frustum.aim(view.viewProjection, layer.root.scene.table.floats);
    const culls = this.#frustum.isWorthUsingOn(layer.meshes);
    if (isStale || culls || this.#isCulled) this.#list(order.calls, culls);
    this.#isCulled = culls;
    return order;
  }

  /** Fills the instance list. Within each draw call, culled meshes go last: they may still cast shadows. */
  #list(calls: readonly DrawCall[], culls: boolean): void {
    const frustum = this.#frustum;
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
