import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { SHADERS } from '../../features/shader/chunk.js';
import { Chunk } from '../../support/chunk.js';
import type { Versioned } from '../../support/identity.js';
import { pageReaders } from '../element/dependencies.js';
import { announceDiagnostics, dueDiagnostics, schedule, syncDocument } from '../element/document-sync.js';
import { activeDiagnostics, diagnosticListeners, fire, type ElementDiagnostics } from '../element/element-diagnostics.js';
import { closestCanvas } from '../element/flat-tree.js';
import type { Inputs } from '../frame/inputs.js';
import type { FrameSize } from '../frame/renderer.js';
import { Scene } from '../graph/scene.js';
import { Behaviors } from './behaviors.js';
import { canvasExtension } from './canvas-extension.js';
import { naturalSize, type CanvasShadow } from './canvas-shadow.js';
import { Display, type DisplayHost } from './display.js';
import { FrameLoop, type LoopHost } from './frame-loop.js';
import type { GlCanvas } from './gl-canvas.js';
import { Viewport } from './viewport.js';

/** The `detail` of a `gl-frame` event. Times are in seconds. */
export interface GlFrameDetail {
  time: number;
  delta: number;
  frame: number;
}

const ANCHORS = new Chunk(
  'far coordinates',
  async () => (await import('../../features/geometry/anchors.js')).Anchors,
);

const MOST_MESSAGES_SHOWN = 20;

const NO_WEBGL = new Diagnostic(
  'no-webgl',
  'WebGL 2 is not available. The browser may lack it, or have it switched off.',
);

/** A canvas's state while on the page. Owns the scene, ties the frame loop to the window, and frees all on `end`. */
export class CanvasSession implements LoopHost, DisplayHost {
  readonly scene: Scene;
  readonly display: Display;
  readonly loop: FrameLoop;
  window!: Window & typeof globalThis;
  readonly #behaviors = new Behaviors(this);
  #viewport!: Viewport;
  #reducedMotion!: MediaQueryList;
  #listening?: AbortController;
  /** Inputs are tracked from when a shader first reads them. */
  readonly #tracked = new Set<Versioned>();
  #drawnSize?: FrameSize;

  constructor(
    readonly element: GlCanvas,
    readonly shadow: CanvasShadow,
    readonly inputs: Inputs,
  ) {
    this.scene = new Scene(element.node, () => this.loop.invalidate(), ANCHORS);
    this.display = new Display(this.scene, inputs, this);
    this.loop = new FrameLoop(this.display, inputs, this);
    diagnosticListeners.add(this.showDiagnostics);
  }

  get size(): FrameSize | undefined {
    return this.#viewport.size(this.element.node.maxPixelRatio);
  }

  get cssSize(): { width: number; height: number } {
    return this.#viewport.cssSize;
  }

  /** A canvas with no room on the page keeps its last size, so that a simulation is not resampled. */
  get nominalSize(): FrameSize {
    const { width, height } = naturalSize(this.element.node);
    return this.#drawnSize ?? { width: Math.ceil(width) || 1, height: Math.ceil(height) || 1, pixelRatio: 1 };
  }

  get isVisible(): boolean {
    return this.#viewport.isVisible;
  }

  get isNear(): boolean {
    return this.#viewport.isNear;
  }

  get prefersStill(): boolean {
    return this.#reducedMotion.matches;
  }

  /** With reduced motion the clock stands still, and something that fades in or opens must not stay at its start. */
  get skipsToEnd(): boolean {
    return !this.loop.isRunning && !this.element.node.paused;
  }

  /** Listens to the window that the canvas is in, which changes if the canvas moves to another document. */
  enter(view: Window & typeof globalThis): void {
    if (view === this.window) return this.#viewport.lookAgain();
    const { loop } = this;
    this.#listening?.abort();
    this.#tracked.clear();
    const { signal } = (this.#listening = new AbortController());
    this.window = view;
    this.#viewport = new Viewport(
      this.shadow.box,
      view,
      { resized: () => this.#resized(), visibilityChanged: () => loop.wake() },
      signal,
    );
    this.#reducedMotion = view.matchMedia('(prefers-reduced-motion: reduce)');
    this.#reducedMotion.addEventListener('change', () => loop.invalidate(), { signal });
    view.document.addEventListener('visibilitychange', () => loop.resume(), { signal });
    view.addEventListener('beforeprint', () => loop.isDirty && this.size && loop.drawNow(), { signal });
    // Diagnostics wait while a page streams in. Draw again first: later markup may have fixed what drawing found.
    view.document.addEventListener(
      'readystatechange',
      () => this.#drawnSize && this.#ownAmong(dueDiagnostics).length && loop.drawIfLoaded(),
      { signal, once: true },
    );
    // Elements get no callback when the iframe that holds them goes away.
    view.addEventListener('pagehide', () => schedule('syncPresence', this.element), { signal });
    canvasExtension.attach(this, signal);
    loop.resume();
    loop.invalidate();
  }

  end(): void {
    this.#listening?.abort();
    diagnosticListeners.delete(this.showDiagnostics);
    this.loop.dispose();
    this.display.dispose();
    this.scene.dispose();
    this.#behaviors.follow([]);
  }

  /** Reads changes of layout and page state that no observer has reported yet. */
  measure(): void {
    for (const read of pageReaders) read(this.element);
    if (this.#viewport.measure()) this.loop.invalidate();
  }

  readDocument(): void {
    syncDocument();
  }

  willDraw(): boolean {
    return this.#behaviors.beforeFrame();
  }

  didDraw(): void {
    this.#drawnSize = this.size ?? this.#drawnSize;
    if (!this.scene.isLoading) this.shadow.retirePoster();
    this.#trackOnceRead(this.inputs.pointer, 'trackPointer');
    this.#trackOnceRead(this.inputs.scroll, 'trackScroll');
    this.#behaviors.afterFrame();
  }

  announce(hasContext: boolean): void {
    const { element } = this;
    const { time, delta, frame } = this.inputs.clock;
    this.shadow.showFallback(!hasContext);
    element.report('webgl', hasContext ? undefined : NO_WEBGL);
    announceDiagnostics();
    if (hasContext) fire(element, 'gl-frame', { time, delta, frame } satisfies GlFrameDetail);
  }

  readonly showDiagnostics = (): void => {
    const diagnostics = this.element.node.debug ? this.#ownAmong(activeDiagnostics) : [];
    this.shadow.showMessages(diagnostics.flatMap(({ messages }) => messages).slice(0, MOST_MESSAGES_SHOWN));
  };

  #ownAmong(diagnostics: Iterable<ElementDiagnostics>): ElementDiagnostics[] {
    return [...diagnostics].filter(({ element }) => closestCanvas(element) === this.element);
  }

  #trackOnceRead(input: Versioned, track: 'trackPointer' | 'trackScroll'): void {
    const { display, loop } = this;
    if (this.#tracked.has(input) || !display.follows(input)) return;
    this.#tracked.add(input);
    // Only an author's shader reads the pointer or the scroll position, so the shader chunk has loaded.
    SHADERS.module![track](
      this.shadow.box,
      this.inputs,
      (changed) => display.follows(changed) && loop.invalidate(),
      this.#listening!.signal,
    );
  }

  #resized(): void {
    const { size, loop } = this;
    const drawn = this.#drawnSize;
    if (!size) return;
    const isSame =
      size.width === drawn?.width && size.height === drawn.height && size.pixelRatio === drawn.pixelRatio;
    if (this.isVisible && (!isSame || loop.isDirty)) loop.drawBeforePaint();
    else if (!isSame) loop.invalidate();
    else loop.wake();
  }
}
