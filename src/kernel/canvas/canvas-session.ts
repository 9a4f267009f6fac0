import type { ReactiveController } from '@lit/reactive-element';
import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { AddOns, type AddOn, type AddOnClass } from '../add-ons.js';
import { Chunk } from '../chunk.js';
import {
  announceDiagnostics,
  dueDiagnostics,
  schedule,
  syncDocument,
  syncListeners,
} from '../element/document-sync.js';
import { activeDiagnostics, fire, type ElementDiagnostics } from '../element/element-diagnostics.js';
import { closestCanvas } from '../element/flat-tree.js';
import { PAGE_READERS, type Inputs } from '../frame/inputs.js';
import { PASSES } from '../frame/pass.js';
import type { FrameSize } from '../frame/renderer.js';
import { Readiness, type SceneNode } from '../graph/node.js';
import { Scene } from '../graph/scene.js';
import { registry, useListeners } from '../registry.js';
import type { CanvasElement } from './canvas-element.js';
import { naturalSize, type CanvasShadow } from './canvas-shadow.js';
import { Display, type DisplayHost } from './display.js';
import { FrameLoop, type LoopHost } from './frame-loop.js';
import { Viewport } from './viewport.js';

/** The `detail` of a `gl-frame` event. Times are in seconds. */
export interface GlFrameDetail {
  time: number;
  delta: number;
  frame: number;
}

/** Work around the frames of one canvas. It is a lit controller whose host updates once for each frame. */
export interface CanvasController extends AddOn, ReactiveController {
  /**
   * Called when the children of the canvas, or of anything in it, have changed, whether or not it is drawing.
   * `arePlainMeshes`: all that came or went were meshes with no label and nothing inside.
   */
  contentsChanged?(arePlainMeshes?: boolean): void;
}

const CONTROLLERS = registry<AddOnClass<CanvasSession, CanvasController>>('controllers');

const OVERLAY = new Chunk('debug', () => import('./debug-overlay.js'));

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
  /** Aborts when the canvas leaves its window. */
  signal!: AbortSignal;
  readonly #controllers: AddOns<CanvasSession, CanvasController>;
  #viewport!: Viewport;
  #reducedMotion!: MediaQueryList;
  #listening?: AbortController;
  #needsClock = false;
  #passCount = PASSES.size;
  #drawnSize?: FrameSize;

  constructor(
    readonly element: CanvasElement,
    readonly shadow: CanvasShadow,
    readonly inputs: Inputs,
  ) {
    this.scene = new Scene(element.node, () => this.loop.invalidate());
    this.display = new Display(this.scene, inputs, this);
    this.loop = new FrameLoop(this.display, inputs, this);
    this.#controllers = new AddOns<CanvasSession, CanvasController>(CONTROLLERS, this, element);
    syncListeners.add(this);
    useListeners.add(this.#extended);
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

  /** Transitions go by real time, so only reduced motion stops them. */
  get skipsTransitions(): boolean {
    return this.prefersStill && this.element.node.motion !== 'always';
  }

  /** Listens to the window that the canvas is in, which changes if the canvas moves to another document. */
  enter(view: Window & typeof globalThis): void {
    if (view === this.window) return this.#viewport.lookAgain();
    const { loop } = this;
    this.#listening?.abort();
    this.#controllers.run((controller) => controller.hostDisconnected?.());
    const signal = (this.signal = (this.#listening = new AbortController()).signal);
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
      () => this.#drawnSize && this.ownAmong(dueDiagnostics).length && loop.drawIfLoaded(),
      { signal, once: true },
    );
    // Elements get no callback when the iframe that holds them goes away.
    view.addEventListener('pagehide', () => schedule('syncPresence', this.element), { signal });
    this.#controllers.run((controller) => controller.hostConnected?.());
    this.#extended();
    loop.resume();
    loop.invalidate();
  }

  end(): void {
    this.#listening?.abort();
    syncListeners.delete(this);
    useListeners.delete(this.#extended);
    this.loop.dispose();
    this.display.dispose();
    this.scene.dispose();
    this.#controllers.dispose();
  }

  /** Asks for one more frame. */
  requestUpdate(): void {
    this.loop.requestFrame();
  }

  /** From `hostUpdate`, asks for the clock to run on after this frame. It does not while paused or off screen. */
  requestTick(): void {
    this.#needsClock = true;
  }

  /** Reads changes of layout and page state that no observer has reported yet. */
  measure(): void {
    for (const read of PAGE_READERS.values()) read(this.element);
    if (this.#viewport.measure()) this.loop.invalidate();
  }

  willDraw(): boolean {
    this.scene.update();
    this.#controllers.follow(this.scene.objects);
    this.#needsClock = false;
    this.#controllers.run((controller) => controller.hostUpdate?.());
    syncDocument();
    return this.#needsClock;
  }

  didDraw(): void {
    this.#drawnSize = this.size ?? this.#drawnSize;
    if (!this.scene.readiness) this.shadow.retirePoster();
    this.#controllers.run((controller) => controller.hostUpdated?.());
  }

  announce(hasContext: boolean): void {
    const { element } = this;
    const { time, delta, frame } = this.inputs.clock;
    this.shadow.showFallback(!hasContext);
    element.report('webgl', hasContext ? undefined : NO_WEBGL);
    announceDiagnostics();
    if (hasContext) fire(element, 'gl-frame', { time, delta, frame } satisfies GlFrameDetail);
  }

  get root(): SceneNode {
    return this.element.node;
  }

  contentsChanged(arePlainMeshes?: boolean): void {
    this.#controllers.run((controller) => controller.contentsChanged?.(arePlainMeshes));
  }

  diagnosticsChanged(): void {
    const { element } = this;
    if (OVERLAY.module ?? (element.node.debug && activeDiagnostics.size))
      element.require(OVERLAY, Readiness.Loading, ({ showMessages }) => showMessages(this));
  }

  ownAmong(diagnostics: Iterable<ElementDiagnostics>): ElementDiagnostics[] {
    return [...diagnostics].filter(({ element }) => closestCanvas(element) === this.element);
  }

  readonly #extended = (): void => {
    if (this.scene.objects.length) this.scene.update();
    const before = this.#controllers.all;
    this.#controllers.follow(this.scene.objects);
    const needsFrame = this.#controllers.all.some(
      (added) => !before.includes(added) && (added.hostUpdate ?? added.hostUpdated),
    );
    if (this.#passCount !== (this.#passCount = PASSES.size) || needsFrame) this.loop.invalidate();
  };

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
