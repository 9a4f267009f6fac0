import type { InstanceList } from '../../../../gpu/vertex-array.js';
import type { Frame } from '../../../../kernel/frame/frame.js';
import { Change } from '../../../../kernel/graph/node.js';
import type { BlendedOrder } from '../draw-order.js';
import { affordableLayers } from './layer-count.js';
import { paintBlended } from './paint.js';
import { Peeler } from './peeler.js';

/** A scene has come to rest after this many milliseconds with no frame. */
const REST = 100;

/**
 * Draws the blended meshes of one view. An awaited frame peels all the depth layers that the scene may have. Any other
 * frame peels as many as recent frames had, and is redrawn once the scene is at rest if that was too few.
 */
export class Compositor {
  #peeler?: Peeler;
  /** What the last frame peeled, if anything. */
  #peeled?: BlendedOrder;
  #isEstimated = false;
  #timer?: number;

  constructor(private readonly frame: Frame) {}

  draw(order: BlendedOrder | undefined, instances: InstanceList): void {
    const { frame } = this;
    const { isAwaited } = frame.inputs;
    this.#peeled = order?.layers ? order : undefined;
    this.#isEstimated = false;
    this.#peeler?.forgetDisposed();
    if (order?.layers) {
      const peeler = (this.#peeler ??= new Peeler(frame));
      const most = affordableLayers(order, frame.width * frame.height);
      peeler.estimate.read();
      this.#isEstimated = !isAwaited && peeler.estimate.layers < most;
      peeler.draw(order, this.#isEstimated ? peeler.estimate.layers : most, instances);
    } else if (order) {
      paintBlended(frame, [], order.sorted, instances);
    }
    if (isAwaited) this.settle();
    this.#waitForRest();
  }

  /** Moving meshes enter and leave the peeled set, so unused programs are freed only here, not on each frame. */
  settle(): void {
    const { layer, device } = this.frame;
    const peeler = this.#peeler;
    if (!peeler) return;
    if (this.#isEstimated && !peeler.estimate.isConfirmed) layer.node.markDirty(Change.Redraw);
    this.#isEstimated = false;
    if (this.#peeled) peeler.prune(this.#peeled);
    else this.dispose();
    device.sweep();
  }

  dispose(): void {
    clearTimeout(this.#timer);

    this.#peeler?.dispose();
    this.#peeler = undefined;
  }

  #waitForRest(): void {
    clearTimeout(this.#timer);
    if (this.#peeler) this.#timer = window.setTimeout(this.#rest, REST);
  }

  readonly #rest = (): void => {
    const peeler = this.#peeler!;
    if (this.frame.device.isLost) return;
    peeler.estimate.read();
    if (peeler.estimate.isWaiting) return this.#waitForRest();
    peeler.trim();
    this.settle();
  };
}
