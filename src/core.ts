import type { GlFrameDetail } from './elements/canvas/canvas-session.js';
import { GlBuffer } from './elements/gl-buffer.js';
import { GlCamera } from './elements/gl-camera.js';
import { GlCanvas } from './elements/gl-canvas.js';
import { GlDefs } from './elements/gl-defs.js';
import { GlGroup } from './elements/gl-group.js';
import { GlMesh } from './elements/gl-mesh.js';
import { GlShader } from './elements/gl-shader.js';
import { GlTexture } from './elements/gl-texture.js';
import { GlUniform } from './elements/gl-uniform.js';
import { define } from './elements/base/registry.js';
import type { GlErrorEvent } from './elements/base/reports.js';

export { GlBuffer, GlCamera, GlCanvas, GlDefs, GlGroup, GlMesh, GlShader, GlTexture, GlUniform };
export type { ErrorCode } from './diagnostics/problem.js';
export type { ToBlobOptions } from './elements/canvas/canvas-export.js';
export type { GlErrorDetail } from './elements/base/reports.js';
export type { Stats } from './render/display.js';
export type { GlErrorEvent, GlFrameDetail };

declare global {
  interface GlobalEventHandlersEventMap {
    'gl-error': GlErrorEvent;
    'gl-warning': GlErrorEvent;
    'gl-frame': CustomEvent<GlFrameDetail>;
    'gl-load': CustomEvent<null>;
  }
}

define(GlCanvas, GlDefs, GlGroup, GlMesh, GlCamera, GlShader, GlTexture, GlUniform, GlBuffer);
