// What every entry point has.

import bindings from '../features/bindings/extension.js';
import checks from '../features/checks/extension.js';
import resolution from '../features/dynamic-resolution/extension.js';
import type { ErrorCode } from '../diagnostics/diagnostic.js';
import type { ToBlobOptions } from '../features/canvas/export.js';
import { GlCanvas } from '../features/canvas/gl-canvas.js';
import { VIEW_VALUES } from '../features/material/supplied-values.js';
import type { GlFrameDetail } from '../kernel/canvas/canvas-session.js';
import type { Stats } from '../kernel/canvas/display.js';
import type { GlErrorDetail, GlErrorEvent } from '../kernel/element/element-diagnostics.js';
import { GlDefs } from '../kernel/element/gl-defs.js';
import { use } from '../kernel/registry.js';

export { GlCanvas, GlDefs };
export type { ErrorCode, GlErrorDetail, GlErrorEvent, GlFrameDetail, Stats, ToBlobOptions };

declare global {
  interface GlobalEventHandlersEventMap {
    'gl-error': GlErrorEvent;
    'gl-warning': GlErrorEvent;
    'gl-frame': CustomEvent<GlFrameDetail>;
    'gl-load': CustomEvent<null>;
    'gl-finish': CustomEvent<null>;
  }
}

use(bindings, checks, resolution, {
  uniforms: VIEW_VALUES,
  elements: { 'gl-canvas': GlCanvas, 'gl-defs': GlDefs },
});
