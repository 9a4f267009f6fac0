import type { CanvasController, CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { Chunk } from '../../kernel/chunk.js';
import { Readiness } from '../../kernel/graph/node.js';
import type { Extension } from '../../kernel/registry.js';

const SCALER = new Chunk('min-pixel-ratio', () => import('./scaler.js'));

/** A view that changes in more frames in a row than this is moving, and not just being fitted to what has loaded. */
const MOST_JUMPS = 3;

/** Gives a canvas a scaler once its camera moves, or it has `min-pixel-ratio`. */
class Probe implements CanvasController {
  #view?: string;
  #jumps = 0;

  constructor(private readonly session: CanvasSession) {}

  hostUpdated(): void {
    const { display, element } = this.session;
    const { minPixelRatio = 0, maxPixelRatio } = element.node;
    if (display.scaler || minPixelRatio >= maxPixelRatio) return;
    this.#jumps = this.#view === (this.#view = display.view?.view.join()) ? 0 : this.#jumps + 1;
    if (minPixelRatio || this.#jumps > MOST_JUMPS)
      element.require(SCALER, Readiness.Ready, ({ Scaler }) => (display.scaler = new Scaler(this.session)));
  }
}

export default { controllers: { resolution: Probe } } satisfies Extension;
