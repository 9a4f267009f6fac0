import '../features/picking/interaction.js';
import { GlAnimate } from '../features/animation/gl-animate.js';
import { GlEffect } from '../features/effect/gl-effect.js';
import { GlLabel } from '../features/label/gl-label.js';
import { GlLight } from '../features/light/gl-light.js';
import { GlModel } from '../features/model/gl-model.js';
import { GlPart } from '../features/model/gl-part.js';
import type { GlProgressDetail } from '../features/model/loading/download.js';
import { define } from '../kernel/element/define.js';

export * from './core.js';
export type { GlPointerEvent } from '../features/picking/mesh-events.js';
export type { Hit } from '../features/picking/picking.js';
export type { ModelContents } from '../features/model/asset.js';
export type { GlProgressDetail };
export { GlAnimate, GlEffect, GlLabel, GlLight, GlModel, GlPart };

declare global {
  interface GlobalEventHandlersEventMap {
    'gl-progress': CustomEvent<GlProgressDetail>;
  }
}

define(GlEffect, GlLight, GlAnimate, GlLabel, GlModel, GlPart);
