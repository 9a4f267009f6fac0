import type { NodeClass } from '../element/attributes.js';
import { SCENE_CONTENT } from '../element/categories.js';
import { watchContents } from '../element/contents.js';
import { announceDiagnostics } from '../element/document-sync.js';
import { closestCanvas } from '../element/flat-tree.js';
import { GlElement } from '../element/gl-element.js';
import { Inputs } from '../frame/inputs.js';
import type { AttributeSpec, InputsOf } from '../graph/attribute.js';
import { CanvasNode, type CANVAS_ATTRIBUTES } from '../graph/canvas-node.js';
import { CanvasSession } from './canvas-session.js';
import { CanvasShadow } from './canvas-shadow.js';
import type { Stats } from './display.js';
import type { FrameLoop } from './frame-loop.js';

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

/** The kernel's part of `<gl-canvas>`: it has a session while it is on a page. */
export abstract class CanvasElement extends GlElement {
  /** @internal */
  static override Node: NodeClass = CanvasNode;
  /** @internal */
  static override readonly category = 'html';
  /** @internal */
  static override readonly accepts = [...SCENE_CONTENT, 'view', 'overlay', 'animation'];
  /** @ignore */
  declare readonly node: CanvasNode;

  readonly #inputs = new Inputs();
  #shadow?: CanvasShadow;
  #session?: CanvasSession;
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

    announceDiagnostics();
    // The first message fetches the overlay.
    if (this.node.debug) await this.#session?.loop.drawn();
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

  override connectedCallback(): void {
    super.connectedCallback();
    const view = this.ownerDocument.defaultView;
    this.#shadow!.update();

    if (view) (this.#session ??= new CanvasSession(this, this.#shadow!, this.#inputs)).enter(view);
  }

  /** @internal */
  override syncPresence(): void {
    super.syncPresence();
    if (this.isConnected && this.ownerDocument.defaultView) return;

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

  protected override createRenderRoot(): ShadowRoot {
    const root = this.attachShadow({ mode: 'open' });
    this.#shadow = new CanvasShadow(root, this.node);
    watchContents(this);

    return root;
  }

  protected override valueChanged(key: string): void {
    if (key === 'time') this.#inputs.clock.restartAt(this.node.time);
    else if (key === 'debug') this.#session?.diagnosticsChanged();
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
}

export interface CanvasElement extends InputsOf<typeof CANVAS_ATTRIBUTES> {}

/** The session of the canvas that an element is in. */
export const sessionOf = (element: Element): CanvasSession | undefined =>
  (closestCanvas(element) as CanvasElement | null)?.session;
