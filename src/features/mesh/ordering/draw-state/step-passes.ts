import { drawWithTests } from '../../../../gpu/fragment-tests.js';
import { stencilOf } from '../../../../gpu/stencil.js';
import type { InstanceList } from '../../../../gpu/vertex-array.js';
import type { Frame } from '../../../../kernel/frame/frame.js';
import { Order, type Pass } from '../../../../kernel/frame/pass.js';
import type { View } from '../../../../kernel/graph/view.js';
import { getOrAdd, NONE } from '../../../../support/collections.js';
import { spaceOf } from '../../space/space.js';
import { submit, type DrawCall } from '../draw-calls.js';
import { drawListOf } from '../draw-list.js';
import { blendsOnce } from '../transparency/blended-order.js';
import { Compositor } from '../transparency/compositor.js';
import { refresh } from './mesh-tests.js';
import type { Sequence, Step } from './sequence.js';

function submitTested(frame: Frame, calls: readonly DrawCall[], instances: InstanceList): void {
  const { device } = frame;
  // One copy of the picture serves all the glass of a step, as it does that of a run.
  calls.find(({ batch, shown }) => shown && batch.refracts)?.batch.spec.material.pbr!.captureBackdrop!(frame);
  for (const { batch, state, meshes, first, shown } of calls) {
    if (!shown) continue;
    const tests = state.tests!;
    const draw = (): void => batch.draw(batch.spec.side, instances, first, shown);
    const isOnce = !tests.stencil && blendsOnce(meshes[0]);
    batch.bind(state);
    drawWithTests(device, tests, isOnce ? () => stencilOf(device).oncePerPixel(true, draw) : draw);
  }
}

/** Draws one half of a layer's sequence, if it has one. */
abstract class StepPass implements Pass {
  static isWanted({ layer }: Frame): unknown {
    return layer.space?.meshes.length;
  }

  /** For each view, by the place of a step that blends. */
  readonly #compositors = new Map<View, Map<number, Compositor>>();

  constructor(protected readonly frame: Frame) {}

  protected abstract stepsOf(order: Partial<Sequence>): readonly Step[] | undefined;

  draw(): void {
    const { frame } = this;
    const list = drawListOf(frame);
    if (!list) return;
    const steps = this.stepsOf(list.order!) ?? NONE;
    const compositors = getOrAdd(this.#compositors, frame.view, () => new Map<number, Compositor>());
    steps.forEach(({ direct, blended }, place) => {
      if (direct[0]?.state.tests) submitTested(frame, direct, list.instances);
      else submit(direct, list.instances);
      if (blended) getOrAdd(compositors, place, () => new Compositor(frame)).draw(blended, list.instances);
    });
    for (const [place, compositor] of compositors)
      if (!steps[place]?.blended && compositors.delete(place)) compositor.dispose();
  }

  settle(): void {
    for (const compositor of this.#all) compositor.settle();
  }

  rest(): void {
    for (const compositor of this.#all) compositor.dispose();
    this.#compositors.clear();
  }

  hostDisconnected(): void {
    this.rest();
  }

  get #all(): Compositor[] {
    return [...this.#compositors.values()].flatMap((compositors) => [...compositors.values()]);
  }
}

export class EarlySteps extends StepPass {
  static readonly order = Order.Opaque + 1;

  /** Mistakes are reported, and withdrawn, also for a mesh that cannot be drawn. */
  regroup(): void {
    spaceOf(this.frame.layer).meshes.forEach(refresh);
  }

  protected stepsOf({ early }: Partial<Sequence>): Step[] | undefined {
    return early;
  }
}

export class LateSteps extends StepPass {
  static readonly order = Order.Blended + 1;

  protected stepsOf({ late }: Partial<Sequence>): Step[] | undefined {
    return late;
  }
}
