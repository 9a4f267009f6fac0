import { CanvasElement } from '../../kernel/canvas/canvas-element.js';
import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { Chunk } from '../../kernel/chunk.js';
import { callMethod } from '../../kernel/element/methods.js';
import type { VectorInput } from '../../values/parsers.js';
import type { BoundingBox, Triple } from '../geometry/index.js';
import type { Hit } from '../picking/index.js';
import type { XrMode } from '../xr/index.js';
import { captureFrames } from './capture.js';
import type { ToBlobOptions } from './export.js';

const EXPORT = new Chunk('toBlob()', () => import('./export.js'));

/**
 * Draws what it contains. It owns the WebGL context, and draws only after a change or while something moves. It is
 * sized like an `<img>`: 300 × 150 unless its attributes or CSS say otherwise.
 *
 * @tag gl-canvas
 * @slot fallback - Shown where WebGL is not available.
 * @slot xr - Buttons in place of those that `xr` shows. A button's `value` is its mode.
 * @csspart xr-button - Each button that `xr` shows.
 * @fires gl-xr - AR or VR has started, ended or failed. `detail` has `mode`, `state` and, after a failure, `error`.
 * @fires gl-frame - A frame was drawn. `detail` has `time`, `delta` and `frame`.
 * @fires gl-error - An element has a mistake. `detail` has `code`, `message`, `element` and, for a shader, `line`.
 * @fires gl-warning - An element is legal but suspect. `detail` is that of a `gl-error`.
 */
export class GlCanvas extends CanvasElement {
  /** The picture as an image file, at any size. It rejects if the canvas is not on a page, or has no WebGL. */
  async toBlob(options: ToBlobOptions = {}): Promise<Blob> {
    const { exportPicture } = EXPORT.module ?? (await EXPORT.load());
    await this.drawn();
    return exportPicture(this.#liveSession(), options);
  }

  /** A video of the canvas. It keeps drawing, off screen too, until the stream's track is stopped. */
  captureStream(frameRate?: number): MediaStream {
    return captureFrames(this.#liveSession(), frameRate);
  }

  /** What is drawn at a point, given in CSS pixels from the top left of the picture. It sees changes not yet drawn. */
  pick(x: number, y: number): Hit | null {
    return callMethod('pick', this.session, x, y);
  }

  /** The box in world space around all that it draws, or `null` if there is nothing. */
  getBounds(): BoundingBox | null {
    return callMethod('getBounds', this);
  }

  /** Where a point of the world is, in the pixels that `pick` takes, and whether that is in the camera's view. */
  project(point: VectorInput): { x: number; y: number; visible: boolean } {
    return callMethod('project', this, point);
  }

  /** The line of sight through a point of the picture, in world space. `direction` has length 1. */
  ray(x: number, y: number): { origin: Triple; direction: Triple } {
    return callMethod('ray', this, x, y);
  }

  /** Shows the scene in `ar` or `vr`. Call it from a click. It rejects if the device lacks that mode, or the user refuses. */
  enterXr(mode?: XrMode): Promise<void> {
    return callMethod('enterXr', this.session, mode);
  }

  /** Ends AR or VR, and returns to the page's picture. */
  exitXr(): Promise<void> {
    return callMethod('exitXr', this.session);
  }

  #liveSession(): CanvasSession {
    if (!this.session) throw new Error('<gl-canvas> must be on a page to be exported.');
    this.session.measure();
    return this.session;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-canvas': GlCanvas;
  }
}
