import type { CanvasController, CanvasSession } from '../../../kernel/canvas/canvas-session.js';
import { Chunk } from '../../../kernel/chunk.js';
import { UNSEEN } from '../../text/index.js';
import { figuresIn } from '../figure/figure.js';
import { summaryOf } from './summary.js';
import type { Tooltip } from './tooltip.js';

export const TOOLTIPS = new Chunk('tooltips', () => import('./tooltip.js'));

/** Milliseconds between summaries, so that live data does not lay out the page in every frame. */
const PAUSE = 200;

/** Keeps the HTML that goes with a canvas's figures: their summary for screen readers, and their tooltip. */
export class FigurePages implements CanvasController {
  static readonly tag = 'gl-axes';

  readonly #summary: HTMLElement;
  #timer?: number;
  #tooltip?: Tooltip;

  constructor(private readonly session: CanvasSession) {
    this.#summary = session.element.ownerDocument.createElement('p');
    this.#summary.style.cssText = UNSEEN;
  }

  hostConnected(): void {
    this.session.element.shadowRoot!.append(this.#summary);
  }

  hostDisconnected(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#summary.remove();
    this.#tooltip?.dispose();
    this.#tooltip = undefined;
  }

  hostUpdated(): void {
    if (TOOLTIPS.module) (this.#tooltip ??= new TOOLTIPS.module.Tooltip(this.session)).refresh();
    this.#timer ??= setTimeout(() => {
      const { scene } = this.session;
      this.#timer = undefined;
      const text = figuresIn(scene.layers[0]).map(summaryOf).join(' ');
      if (text !== this.#summary.textContent) this.#summary.textContent = text;
    }, PAUSE);
  }
}
