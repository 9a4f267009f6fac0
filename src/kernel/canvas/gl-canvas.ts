import { audit, checking, liveCanvases } from '../../features/checks/suspects.js';
import { captureFrames } from '../../features/export/canvas-capture.js';
import type { ToBlobOptions } from '../../features/export/canvas-export.js';
import type { Hit } from '../../features/picking/picking.js';
import { Chunk } from '../../support/chunk.js';
import type { AttributeSpec } from '../element/attributes.js';
import { SCENE_CONTENT } from '../element/categories.js';
import { watchContents } from '../element/contents.js';
import type { Dependencies } from '../element/dependencies.js';
import { announceDiagnostics } from '../element/document-sync.js';
import { GlElement } from '../element/gl-element.js';
import { Inputs } from '../frame/inputs.js';
import type { InputsOf } from '../graph/attribute.js';
import { CanvasNode, type CANVAS_ATTRIBUTES } from '../graph/canvas-node.js';
import { Change } from '../graph/node.js';
import { canvasExtension } from './canvas-extension.js';
import { CanvasSession } from './canvas-session.js';
import { CanvasShadow } from './canvas-shadow.js';
import type { Stats } from './display.js';
import type { FrameLoop } from './frame-loop.js';

const EXPORT = new Chunk('toBlob()', () => import('../../features/export/canvas-export.js'));

const STEPS_IN_A_TASK = 16;

const NO_STATS: Stats = {
  frames: 0,
  drawCalls: 0,
  meshes: 0,
  programs: 0,
  buffers: 0,
  textures: 0,
  context: 'none',
};

/**
 * Draws what it contains. It owns the WebGL context, and draws only after a change or while something moves. It is
 * sized like an `<img>`: 300 × 150 unless its attributes or CSS say otherwise.
 *
 * @tag gl-canvas
 * @slot fallback - Shown where WebGL is not available.
 * @fires gl-frame - A frame was drawn. `detail` has `time`, `delta` and `frame`.
 * @fires gl-error - An element has a mistake. `detail` has `code`, `message`, `element` and, for a shader, `line`.
 * @fires gl-warning - An element is legal but suspect. `detail` is that of a `gl-error`.
 */
export class GlCanvas extends GlElement {
  /** @internal */
  static readonly tag = 'gl-canvas';
  /** @internal */
  static override readonly Node = CanvasNode;
  /** @internal */
  static override readonly category = 'html';
  /** @internal */
  static override readonly accepts = [...SCENE_CONTENT, 'view', 'overlay', 'animation'];
  /** @internal */
  declare readonly node: CanvasNode;

  readonly #inputs = new Inputs();
  #shadow?: CanvasShadow;
  #session?: CanvasSession;
  /** The chunks that the scene has asked for, and whether drawing waits for each. */
  readonly #chunks = new Map<Chunk<unknown>, boolean>();
  #isStepping = false;

  /** What it last drew, and what its context holds. */
  get stats(): Stats {
    return this.#session?.display.stats ?? { ...NO_STATS };
  }

  /** @internal */
  get session(): CanvasSession | undefined {
    return this.#session;
  }

  /** Settles once everything pending has loaded or failed and the present state is drawn, off screen too. */
  async drawn(): Promise<void> {
    // Lets pending mutation observers run first.
    await Promise.resolve();
    this.#session?.measure();
    await this.#session?.loop.drawn();
    if (checking) return checking.then(() => this.drawn());
    announceDiagnostics();
  }

  /** Advances the clock by one frame of 1/60 s, and draws that. It is meant for a paused canvas. */
  async step(): Promise<void> {
    const { clock } = this.#inputs;
    // A step from a `gl-frame` listener waits for the outer step to end, and now and then yields to the event loop.
    if (this.#isStepping)
      await (clock.frame % STEPS_IN_A_TASK ? undefined : new Promise((go) => setTimeout(go)));
    this.#session?.measure();
    // The current frame must be fully loaded and drawn before the clock advances.
    if (!this.#whileStepping((loop) => loop.drawIfLoaded())) await this.drawn();
    clock.tick();
    this.#whileStepping((loop) => loop.drawNow());
  }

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
    if (!canvasExtension.pick) throw new Error('pick() is not in "gl-elements/core". Import "gl-elements".');
    return canvasExtension.pick(this.#session, x, y);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const view = this.ownerDocument.defaultView;
    this.#shadow!.update();
    liveCanvases.add(this);
    if (view) (this.#session ??= new CanvasSession(this, this.#shadow!, this.#inputs)).enter(view);
  }

  /** @internal */
  override syncPresence(): void {
    super.syncPresence();
    if (this.isConnected && this.ownerDocument.defaultView) return;
    liveCanvases.delete(this);
    this.#session?.end();
    this.#session = undefined;
  }

  /** @internal */
  override readValue(spec: AttributeSpec): unknown {
    return spec.key === 'time' ? this.#inputs.clock.time : super.readValue(spec);
  }

  /** @internal */
  override writeValue(spec: AttributeSpec, input: unknown): void {
    // The clock has moved on since `time` was last set, so the same value again is a change.
    if (spec.key === 'time') this.node.time = this.#inputs.clock.frame ? NaN : this.node.time;
    super.writeValue(spec, input);
  }

  /** @internal */
  fetchChunk(chunk: Chunk<unknown>, holdsPicture: boolean): void {
    if (this.#chunks.has(chunk)) return;
    this.#chunks.set(chunk, holdsPicture);
    this.scheduleResolve();
    this.syncDependencies();
  }

  protected override resolve(deps: Dependencies): void {
    for (const [chunk, holdsPicture] of this.#chunks) {
      if (!deps.attempt(() => (holdsPicture ? deps.chunkBeforeDrawing(chunk) : deps.chunk(chunk)))) continue;
      // The scene may have been drawn without the chunk.
      this.#chunks.delete(chunk);
      for (const layer of this.#session?.scene.layers ?? []) layer.regroup();
      this.node.markDirty(Change.Redraw);
    }
  }

  protected override createRenderRoot(): ShadowRoot {
    const root = this.attachShadow({ mode: 'open' });
    this.#shadow = new CanvasShadow(root, this.node);
    watchContents(this);
    this.addEventListener('gl-frame', () => this.node.debug && audit(this));
    return root;
  }

  protected override valueChanged(key: string): void {
    if (key === 'time') this.#inputs.clock.restartAt(this.node.time);
    else if (key === 'debug') this.#session?.showDiagnostics();
    else if (key === 'width' || key === 'height' || key === 'poster') this.#shadow?.update();
  }

  #whileStepping<Result>(draw: (loop: FrameLoop) => Result): Result | undefined {
    this.#isStepping = true;
    try {
      return this.#session && draw(this.#session.loop);
    } finally {
      this.#isStepping = false;
    }
  }

  #liveSession(): CanvasSession {
    if (!this.#session) throw new Error('<gl-canvas> must be on a page to be exported.');
    this.#session.measure();
    return this.#session;
  }
}

export interface GlCanvas extends InputsOf<typeof CANVAS_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-canvas': GlCanvas;
  }
}
