// Questions that a page can ask of its scene. Like `getBoundingClientRect`, they answer at once.

import type { CanvasController } from '../../kernel/canvas/canvas-session.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import { Readiness } from '../../kernel/graph/node.js';
import type { Extension } from '../../kernel/registry.js';
import { PLACING } from '../camera/index.js';
import { getBounds, getWorldMatrix } from './bounds.js';
import { getView, ViewEvents } from './camera-view.js';
import { project, ray } from './sight-lines.js';

/** Has a scene with a model wait for the code that frames one. */
class ModelFraming implements CanvasController {
  static readonly tag = 'gl-model';

  setElements([model]: readonly GlElement[]): void {
    model?.require(PLACING, Readiness.Blocking);
  }
}

export default {
  methods: { getBounds, getWorldMatrix, getView, project, ray },
  controllers: { 'gl-view': ViewEvents, 'model framing': ModelFraming },
} satisfies Extension;
