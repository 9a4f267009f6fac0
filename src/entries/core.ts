import { GlCamera } from '../features/camera/gl-camera.js';
import { GlBuffer } from '../features/geometry/gl-buffer.js';
import { GlGroup } from '../features/mesh/gl-group.js';
import { GlMesh } from '../features/mesh/gl-mesh.js';
import { GlShader } from '../features/shader/gl-shader.js';
import { GlUniform } from '../features/shader/gl-uniform.js';
import { GlTexture } from '../features/texture/gl-texture.js';
import type { GlFrameDetail } from '../kernel/canvas/canvas-session.js';
import { GlCanvas } from '../kernel/canvas/gl-canvas.js';
import { define } from '../kernel/element/define.js';
import type { GlErrorEvent } from '../kernel/element/element-diagnostics.js';
import { GlDefs } from '../kernel/element/gl-defs.js';

export { GlBuffer, GlCamera, GlCanvas, GlDefs, GlGroup, GlMesh, GlShader, GlTexture, GlUniform };
export type { ErrorCode } from '../diagnostics/diagnostic.js';
export type { ToBlobOptions } from '../features/export/canvas-export.js';
export type { GlErrorDetail } from '../kernel/element/element-diagnostics.js';
export type { Stats } from '../kernel/canvas/display.js';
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
