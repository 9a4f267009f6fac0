import type { Target } from '../../../../gpu/targets.js';
import type { InstanceList } from '../../../../gpu/vertex-array.js';
import type { Pass } from '../../../../kernel/frame/pass.js';
import { Change } from '../../../../kernel/graph/node.js';
import type { BlendedOrder } from './blended-order.js';
import { affordableLayers } from './layer-count.js';
import { paintBlended } from './paint.js';
import { Peeler } from './peeler.js';

/** A scene has come to rest after this many milliseconds with no frame. */
const REST = 100;

/**
 * Draws the blended meshes of one pass. An awaited frame peels all the depth layers that the scene may have. Any other
 * frame peels as many as recent frames had, and is redrawn once the scene is at rest if that was too few.
 */
export class Compositor {
  #peeler?: Peeler;
  /** What the last frame peeled, if anything. */
  #peeled?: BlendedOrder;
  #isEstimated = false;
  #timer?: number;

  constructor(private readonly pass: Pass) {}

  /** Returns the number of draw calls. */
  draw(order: BlendedOrder | undefined, instances: InstanceList, target: Target | undefined): number {
    const { pass } = this;
    const { isAwaited, unsettled } = pass.inputs;
    let callCount = 0;
    this.#peeled = order?.layers ? order : undefined;
    this.#isEstimated = false;
    this.#peeler?.forgetDisposed();
    if (order?.layers) {
      const peeler = (this.#peeler ??= new Peeler(pass));
      const most = affordableLayers(order, pass.width * pass.height);
      peeler.estimate.read();
      this.#isEstimated = !isAwaited && peeler.estimate.layers < most;
      callCount = peeler.draw(order, this.#isEstimated ? peeler.estimate.layers : most, instances, target);
    } else if (order) {
      callCount = paintBlended(pass, [], order.sorted, instances, target);
    }
    if (isAwaited) this.#settle();
    else if (this.#peeler) unsettled.add(this.#settle);
    this.#waitForRest();
    return callCount;
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.pass.inputs.unsettled.delete(this.#settle);
    this.#peeler?.dispose();
    this.#peeler = undefined;
  }

  #waitForRest(): void {
    clearTimeout(this.#timer);
    if (this.#peeler) this.#timer = window.setTimeout(this.#rest, REST);
  }

  readonly #rest = (): void => {
    const peeler = this.#peeler!;
    if (this.pass.device.isLost) return;
    peeler.estimate.read();
    if (peeler.estimate.isWaiting) return this.#waitForRest();
    peeler.trim();
    this.#settle();
  };

  /** Moving meshes enter and leave the peeled set, so unused programs are freed only here, not on each frame. */
  readonly #settle = (): void => {
    const { inputs, layer, device } = this.pass;
    inputs.unsettled.delete(this.#settle);
    if (this.#isEstimated && !this.#peeler!.estimate.isConfirmed) layer.node.markDirty(Change.Redraw);
    this.#isEstimated = false;
    if (this.#peeled) this.#peeler!.prune(this.#peeled);
    else this.dispose();
    device.sweep();
  };
}
