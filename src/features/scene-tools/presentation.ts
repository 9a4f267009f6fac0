import { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Device } from '../../gpu/device.js';
import { ScreenProgram } from '../../gpu/screen-program.js';
import { SceneTarget } from '../../gpu/targets.js';
import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import type { Presenter } from '../../kernel/canvas/display.js';
import type { FillValues } from '../../kernel/frame/draw-tools.js';
import type { Frame } from '../../kernel/frame/frame.js';
import type { FrameSize, Renderer } from '../../kernel/frame/renderer.js';
import { View } from '../../kernel/graph/view.js';
import type { Color } from '../../values/color.js';
import type { CameraNode } from '../camera/index.js';
import { drawListOf } from '../mesh/index.js';
import { PosedViewpoint } from './posed-viewpoint.js';
import { presentLayer } from './present-layer.js';

export interface PresentationOptions {
  /** Leaves out the canvas's background and any skybox. */
  isSeeThrough?: boolean;
  /** A shader as for `tools.fill`, that takes each view from `source`, premultiplied, to the framebuffer. */
  fragment?: string;
}

export interface PresentedView {
  /** 16 numbers: from the eye's space to the world. An even scale in it is the size of the viewer. */
  pose: ArrayLike<number>;
  /** 16 numbers: a perspective, which may be off centre. Its far plane is fitted to the scene. */
  projection: ArrayLike<number>;
  /** In the framebuffer's pixels, from its bottom left. */
  viewport: { x: number; y: number; width: number; height: number };
  /** The pixels for each CSS pixel of a point or a line. It is 1 unless given. */
  pixelRatio?: number;
  /** For the uniforms of `fragment`. */
  values?: FillValues;
}

const COPY = 'void main() { result = texture(source, uv); }';

/** A backdrop is fixed to the picture, so it would follow the viewer's head. */
function dropBackdrops(frame: Frame): void {
  for (const call of drawListOf(frame)?.order!.direct ?? []) {
    if (call.batch.spec.geometry.shape !== 'screen') break;
    call.shown = 0;
  }
}

/** Takes over a canvas's frames: they come when `draw` is called, through given views, to a given framebuffer. */
export class Presentation implements Presenter {
  /** The canvas keeps this context until the presentation ends. */
  readonly gl: WebGL2RenderingContext;
  readonly #device: Device;
  readonly #ending = new AbortController();
  /** Aborts on `end`, on a lost context, and when the canvas leaves its page. */
  readonly signal = this.#ending.signal;
  readonly #host: CanvasSession;
  readonly #isSeeThrough?: boolean;
  readonly #copier: ScreenProgram;
  /** Passes cache their work by view. */
  readonly #views: View[] = [];
  /** Each view is drawn here first, so that glass and depth peeling see a whole picture. */
  #target?: SceneTarget;
  #nextFrame?: FrameRequestCallback;
  #job?: { framebuffer: WebGLFramebuffer | null; views: readonly PresentedView[] };

  constructor(host: CanvasSession, { isSeeThrough, fragment = COPY }: PresentationOptions = {}) {
    const { display, loop } = host;
    const layer = presentLayer(host);
    if (!layer) throw new Diagnostic('unsupported', 'the canvas is not on a page.');
    if (layer.fullScreen) throw new Diagnostic('unsupported', 'a full-canvas shader has no depth to show.');
    if (display.presenter) throw new Diagnostic('unsupported', 'the canvas is being presented already.');
    this.#host = host;
    this.#isSeeThrough = isSeeThrough;
    // A presenter's claim on a context beats those of other canvases.
    display.presenter = this;
    loop.resume();
    loop.drawNow();
    const device = display.renderer?.device;
    if (!device || device.isLost) {
      this.#handBack();
      throw new Diagnostic('no-webgl', 'there is no WebGL 2 context to draw with.');
    }
    this.#device = device;
    this.gl = device.gl;
    this.#copier = new ScreenProgram(device, fragment, ['clamp', 'clamp'], 'nearest');
    const { signal } = this;
    device.canvas.addEventListener('webglcontextlost', () => this.end(), { signal });
    host.signal.addEventListener('abort', () => this.end(), { signal });
  }

  /** Runs one frame of the canvas, at a time in milliseconds. While code is loading or compiling, it draws nothing. */
  draw(time: number, framebuffer: WebGLFramebuffer | null, views: readonly PresentedView[]): void {
    if (this.signal.aborted) return;
    this.#setPresented(true);
    this.#host.loop.invalidate();
    const frame = this.#nextFrame;
    this.#nextFrame = undefined;
    this.#job = { framebuffer, views: views.filter(({ viewport }) => viewport.width && viewport.height) };
    try {
      frame?.(time);
    } finally {
      this.#job = undefined;
    }
  }

  /** Frees what was drawn with, and gives the canvas back to the page. */
  end(): void {
    if (this.signal.aborted) return;
    this.#host.display.renderer?.sceneFrame.passes.run((pass) => pass.rest?.());
    this.#target?.dispose();
    this.#copier.dispose();
    this.#setPresented(false);
    this.#handBack();
    this.#ending.abort();
  }

  /** @ignore */
  requestAnimationFrame(callback: FrameRequestCallback): number {
    this.#nextFrame = callback;
    return 0;
  }

  /** @ignore */
  cancelAnimationFrame(): void {
    this.#nextFrame = undefined;
  }

  /** @ignore */
  render(renderer: Renderer, size: FrameSize): void {
    const { display, scene } = this.#host;
    if (!scene.root.isPresented) return display.render(renderer, size);
    if (renderer.device !== this.#device || !this.#job) return;
    const { framebuffer, views } = this.#job;
    const [layer] = scene.layers;
    const { camera } = layer;
    let drawCalls = 0;
    try {
      views.forEach((view, index) => {
        // A mirror follows the layer's camera. Other drawn textures keep the page's size, and are drawn only once.
        layer.camera = new PosedViewpoint(view.pose, view.projection, (camera as CameraNode | undefined)?.up);
        renderer.draw(size, { draw: (_, background) => this.#drawView(renderer, view, index, background) });
        drawCalls += renderer.drawCalls + 1;
        const { x, y, width, height } = view.viewport;
        this.#device.drawTo(framebuffer ? { destination: framebuffer } : undefined, width, height, x, y);
        this.#copier.draw(this.#target!, view.values);
      });
    } finally {
      layer.camera = camera;
      renderer.drawCalls = drawCalls;
    }
  }

  #drawView(renderer: Renderer, given: PresentedView, index: number, background: Color | undefined): number {
    const frame = renderer.sceneFrame;
    const { viewport, pixelRatio = 1 } = given;
    const [width, height] = [viewport.width, viewport.height].map(Math.floor);
    if (this.#target?.width !== width || this.#target.height !== height) {
      this.#target?.dispose();
      const { antialias } = renderer.scene.root;
      this.#target = new SceneTarget(this.#device, { width, height, format: 'rgba8' }, antialias);
    }
    const target = this.#target;
    const view = (this.#views[index] ??= Object.assign(new View(), { hidesSky: this.#isSeeThrough }));
    target.beforePass = () => dropBackdrops(frame);
    Object.assign(frame, { width, height, pixelRatio, drawCalls: 0 });
    frame.drawView(view, frame.layer.camera, target, this.#isSeeThrough ? undefined : background);
    Object.assign(frame, { view: frame.mainView, target: undefined });
    target.finish();
    return frame.drawCalls;
  }

  /** Effects are left out meanwhile, so the renderer must plan its frames again. */
  #setPresented(isPresented: boolean): void {
    const { root, layers } = this.#host.scene;
    if (!!root.isPresented === isPresented) return;
    root.isPresented = isPresented;
    layers[0].regroup();
  }

  #handBack(): void {
    const { display, loop } = this.#host;
    display.presenter = undefined;
    loop.resume();
    loop.invalidate();
  }
}
