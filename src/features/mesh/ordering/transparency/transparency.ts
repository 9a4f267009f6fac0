// Transparency sorting and depth peeling are a separate chunk, loaded by the first scene where blend order can matter.

import type { Frame } from '../../../../kernel/frame/frame.js';
import { Order, type Pass } from '../../../../kernel/frame/pass.js';
import type { View } from '../../../../kernel/graph/view.js';
import { getOrAdd } from '../../../../support/collections.js';
import { orderWithTies } from '../coplanar/coplanar.js';
import { drawListOf } from '../draw-list.js';
import type { Ordering } from '../draw-order.js';
import { orderBlended } from './blended-order.js';
import { Compositor } from './compositor.js';

const ordering: Ordering = (...inputs) => orderWithTies(...inputs, orderBlended);

/** Draws the meshes that blend, after the opaque ones. */
class BlendedPass implements Pass {
  static readonly order = Order.Blended;

  static isWanted({ layer }: Frame): unknown {
    return layer.space?.meshes.length;
  }

  readonly #compositors = new Map<View, Compositor>();

  constructor(private readonly frame: Frame) {}

  draw(): void {
    const { frame } = this;
    const list = drawListOf(frame);
    if (list?.order!.blended) getOrAdd(this.#compositors, frame.view, () => new Compositor(frame));
    if (list) this.#compositors.get(frame.view)?.draw(list.order!.blended, list.instances);
  }

  settle(): void {
    for (const compositor of this.#compositors.values()) compositor.settle();
  }

  rest(): void {
    for (const compositor of this.#compositors.values()) compositor.dispose();
    this.#compositors.clear();
  }

  hostDisconnected(): void {
    this.rest();
  }
}

export default { orderings: { meshes: ordering }, passes: { 'blended meshes': BlendedPass } };
