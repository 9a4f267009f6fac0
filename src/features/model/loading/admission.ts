import type { CanvasController } from '../../../kernel/canvas/canvas-session.js';
import { NONE } from '../../../support/collections.js';
import type { ModelElement } from '../model-node.js';

/** Lets the models of a canvas load when it draws, which happens only if someone may see the picture. */
export class Admission implements CanvasController {
  static readonly tag = 'gl-model';
  /** A file that another model has loaded is there at once, and its clips must be played in this very frame. */
  static readonly order = 0;

  #elements: readonly ModelElement[] = NONE;

  setElements(elements: readonly ModelElement[]): void {
    this.#elements = elements;
  }

  hostUpdate(): void {
    for (const element of this.#elements) {
      if (element.node.mayLoad) continue;
      element.node.mayLoad = true;
      element.scheduleResolve();
      element.syncDependencies();
    }
  }
}
