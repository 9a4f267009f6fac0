import type { Behavior } from '../../kernel/canvas/behaviors.js';
import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { NONE } from '../../support/collections.js';
import type { GlModel } from './gl-model.js';

/** Lets the models of one canvas load, and plays their clips on its clock. */
export class Playback implements Behavior {
  #elements: readonly GlModel[] = NONE;

  constructor(private readonly session: CanvasSession) {}

  setElements(elements: readonly GlModel[]): void {
    const staying = new Set(elements);
    for (const element of this.#elements) if (!staying.has(element)) element.view?.player?.rest();
    for (const { view } of elements) view?.admit();
    this.#elements = elements;
  }

  beforeFrame(): boolean {
    const { inputs, loop, skipsToEnd } = this.session;
    let needsClock = false;
    for (const { view } of this.#elements)
      if (view?.player?.play(inputs.clock, loop.isRunning, skipsToEnd)) needsClock = true;
    return needsClock;
  }
}
