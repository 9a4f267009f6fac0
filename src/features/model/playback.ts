import type { CanvasController, CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { fireSoon } from '../../kernel/element/fire-soon.js';
import { NONE } from '../../support/collections.js';
import type { Player } from './skinning/player.js';

type Playable = Element & { view?: { player: Player | undefined } };

/** Plays the clips of one canvas's models on its clock. */
export class Playback implements CanvasController {
  static readonly tag = 'gl-model';

  #elements: readonly Playable[] = NONE;
  /** The clips whose end each model has told of. */
  readonly #finished = new WeakMap<Element, object | undefined>();

  constructor(private readonly session: CanvasSession) {}

  setElements(elements: readonly Playable[]): void {
    const staying = new Set(elements);
    for (const element of this.#elements) if (!staying.has(element)) element.view?.player?.rest();

    this.#elements = elements;
  }

  hostUpdated(): void {
    for (const element of this.#elements) {
      const finished = element.view?.player?.finished;
      if (finished && finished !== this.#finished.get(element)) fireSoon(element, 'gl-finish');
      this.#finished.set(element, finished);
    }
  }

  hostUpdate(): void {
    const { inputs, loop, skipsToEnd } = this.session;

    for (const { view } of this.#elements)
      if (view?.player?.play(inputs.clock, loop.isRunning, skipsToEnd)) this.session.requestTick();
  }
}
