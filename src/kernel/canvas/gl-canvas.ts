import { LIMITS } from '../../diagnostics/limits.js';
import type { Stats } from './display.js';
import type { FrameLoop } from './frame-loop.js';
import { Inputs } from '../frame/inputs.js';
import { Change, type NodeKind } from '../graph/node.js';
import { CanvasNode } from '../graph/spatial-nodes.js';
import { Chunk } from '../../support/chunk.js';
import { color, type ColorInput } from '../../values/color.js';
import {
  boolean,
  count,
  keyword,
  number,
  onOff,
  text,
  type BooleanInput,
  type NumberInput,
  type TextInput,
} from '../../values/parsers.js';
import { attribute, type AttributeSpec } from '../element/attributes.js';
import { captureFrames } from '../../features/export/canvas-capture.js';
import type { ToBlobOptions } from '../../features/export/canvas-export.js';
import { canvasExtension } from './canvas-extension.js';
import { CanvasSession } from './canvas-session.js';
import { CanvasShadow } from './canvas-shadow.js';
import { audit, checking, liveCanvases } from '../../features/checks/suspects.js';
import { watchContents } from '../element/contents.js';
import { announceDiagnostics } from '../element/document-sync.js';
import { GlElement } from '../element/gl-element.js';
import type { Dependencies } from '../element/dependencies.js';
import type { Hit } from '../../features/picking/picking.js';

const EXPORT = new Chunk('toBlob()', () => import('../../features/export/canvas-export.js'));

const side = count('pixels on a side', 0, LIMITS.pixelsPerSide, 'px');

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
  static readonly Node = CanvasNode;
  /** @internal */
  readonly node = new CanvasNode(this);

  /** In CSS pixels. */
  @attribute(side) width: NumberInput;

  /** In CSS pixels. */
  @attribute(side) height: NumberInput;

  /** The colour behind everything. */
  @attribute(color, 'transparent') background: ColorInput;

  /** Whether the edges of meshes are smoothed: `on` or `off`. */
  @attribute(onOff, 'on') antialias: BooleanInput;

  /** The most pixels that are drawn for each CSS pixel, along each axis. */
  @attribute(number(0.01), '2') maxPixelRatio: NumberInput;

  /** Stops the clock. Changes are still drawn. */
  @attribute(boolean, 'false') paused: BooleanInput;

  /** The clock, in seconds. Setting it starts again from that time, at frame 0. The property reads the present time. */
  @attribute(number(-Infinity, Infinity, 's'), '0') time: NumberInput;

  /** `auto` stops the clock for users who prefer reduced motion; `always` runs it for them too. */
  @attribute(keyword('auto', 'always'), 'auto') motion: 'auto' | 'always' | null | undefined;

  /** Shows errors and warnings over the picture. */
  @attribute(boolean, 'false') debug: BooleanInput;

  /** The URL of an image to show until there is a picture, and where WebGL is not available. */
  @attribute(text) poster: TextInput;

  readonly #inputs = new Inputs();
  #shadow?: CanvasShadow;
  #session?: CanvasSession;
  /** The parts that its scene has asked for, and whether each holds the picture back. */
  readonly #chunks = new Map<Chunk<unknown>, boolean>();
  #isStepping = false;

  /** What it last drew, and what its context holds. */
  get stats(): Stats {
    return this.#session?.loop.display.stats ?? { ...NO_STATS };
  }

  /** @internal */
  get session(): CanvasSession | undefined {
    return this.#session;
  }

  /** @internal */
  get parents(): readonly NodeKind[] {
    return [];
  }

  /** Settles once everything pending has loaded or failed and the present state is drawn, off screen too. */
  async drawn(): Promise<void> {
    // Mutation observers have their say first.
    await Promise.resolve();
    this.#session?.measure();
    await this.#session?.loop.drawn();
    if (checking) return checking.then(() => this.drawn());
    announceDiagnostics();
  }

  /** Advances the clock by one frame of 1/60 s, and draws that. It is meant for a paused canvas. */
  async step(): Promise<void> {
    const { clock } = this.#inputs;
    // A `gl-frame` listener may step again. That waits for this call to end, and now and then lets the page run.
    if (this.#isStepping)
      await (clock.frame % STEPS_IN_A_TASK ? undefined : new Promise((go) => setTimeout(go)));
    this.#session?.measure();
    // The frame that it steps from must be whole.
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
      // The scene may have been drawn without the part.
      this.#chunks.delete(chunk);
      for (const layer of this.#session?.loop.display.scene.layers ?? []) layer.regroup();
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

declare global {
  interface HTMLElementTagNameMap {
    'gl-canvas': GlCanvas;
  }
}
