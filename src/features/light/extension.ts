import type { CanvasController, CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { Readiness } from '../../kernel/graph/node.js';
import type { Extension } from '../../kernel/registry.js';
import { LIGHTS } from './chunk.js';
import { gradingOf } from './grading.js';

/** Exposure and tone mapping are applied with the lights, so their chunk is needed even where there is no light. */
class GradingLoader implements CanvasController {
  static isWanted({ scene }: CanvasSession): unknown {
    return gradingOf(scene.root);
  }

  #curve?: string;

  constructor(private readonly session: CanvasSession) {}

  hostConnected(): void {
    this.session.element.require(LIGHTS, Readiness.Blocking);
  }

  /** Another curve is other text for every lit program. */
  hostUpdate(): void {
    const { root, layers } = this.session.scene;
    if (this.#curve !== (this.#curve = root.toneMapping)) layers[0].regroup();
  }

  hostDisconnected(): void {
    this.session.scene.layers[0]?.regroup();
  }
}

export default { controllers: { grading: GradingLoader } } satisfies Extension;
