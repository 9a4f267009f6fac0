import { nextId } from '../../support/identity.js';
import { syncDocument } from '../element/document-sync.js';
import type { Inputs } from '../frame/inputs.js';
import type { FrameSize } from '../frame/renderer.js';
import type { Display, DrawResult, FrameSource } from './display.js';

/** What the loop needs to know of the page, and tells it. */
export interface LoopHost {
  readonly window: Window;
  readonly size: FrameSize | undefined;
  /** The size to draw at when asked to, even with no room on the page. */
  readonly nominalSize: FrameSize;
  readonly isVisible: boolean;
  /** The canvas may soon scroll into view. */
  readonly isNear: boolean;
  readonly prefersStill: boolean;
  /** May change nodes for this frame. Returns whether the clock must keep running. */
  willDraw(): boolean;
  didDraw(): void;
  /** Tells the page of a frame, or that there is no context to draw one with. */
  announce(hasContext: boolean): void;
}

/** Context losses within this many milliseconds of each other count as a series, and are retried with backoff. */
const LOSS_SERIES = 10_000;
const QUICK_RETRIES = 3;
const SLOWEST_RETRY = 5000;
/** After this many failed frames in a row, about three seconds, the page is told. The retries go on. */
const SILENT_FAILURES = 7;
/** Milliseconds that `drawn()` waits for an animation frame, which a hidden tab or iframe never gets. */
const FRAME_PATIENCE = 100;

/** Decides when a canvas draws: after a change, on every frame while something moves, and otherwise never. */
export class FrameLoop {
  /** Changes with each reason to draw. No two loops have the same. */
  version?: number;
  #isDirty = true;
  #request?: { source: FrameSource; id: number };
  /** The time of the frame before, while frames follow one another. */
  #previousFrameAt?: number;
  #waiters: (() => void)[] = [];
  #patience?: number;
  #retry?: number;
  #losses = 0;
  #lastLossAt = -Infinity;
  #failures = 0;
  /** The clock's version in the last frame. */
  #drawnAt = -1;
  #isReading = false;
  #needsClock = false;
  #isEnding = false;
  #wantsAnother = false;
  /** Frames that listeners have yet to hear of. */
  #unannounced = 0;
  #isDisposed = false;

  constructor(
    private readonly display: Display,
    private readonly inputs: Inputs,
    private readonly host: LoopHost,
  ) {}

  get isDirty(): boolean {
    return this.#isDirty;
  }

  get isRunning(): boolean {
    const { paused, motion } = this.display.scene.root;
    return !paused && (motion === 'always' || !this.host.prefersStill);
  }

  /** Whether the canvas is visible or being captured. */
  get #isWatched(): boolean {
    return this.host.isVisible || this.display.isCaptured;
  }

  get #isAnimating(): boolean {
    return this.isRunning && this.#isWatched && (this.#needsClock || this.display.follows(this.inputs.clock));
  }

  invalidate(): void {
    this.version = nextId();
    this.#isDirty = true;
    this.wake();
  }

  /** Asks for a frame. If the last one is only now ending, `drawn()` is content with that one. */
  requestFrame(): void {
    if (this.#isEnding) this.#wantsAnother = true;
    else this.invalidate();
  }

  /** Asks for a frame if there is now a reason to draw one. */
  wake(): void {
    this.display.setPlaying(!this.#isDisposed && this.#isWatched && this.isRunning);
    if (this.#isDisposed || this.#isReading || this.#retry !== undefined) return;
    if (this.#waiters.length && this.#isDirty)
      this.#patience ??= window.setTimeout(() => this.#frame(), FRAME_PATIENCE);
    if (this.#request || !this.#wantsFrame()) return;
    const source = this.display.presenter ?? this.host.window;
    this.#request = { source, id: source.requestAnimationFrame(this.#frame) };
  }

  /** Settles once nothing is loading and the present state is drawn, or cannot be. */
  drawn(): Promise<void> {
    return new Promise((resolve) => {
      this.#waiters.push(resolve);
      syncDocument();
      this.display.renderer?.settle();
      this.display.scaler?.settle();
      // The browser reports a context loss only in a later task.
      this.#isDirty ||= this.display.isLost;
      if (!this.#unannounced) this.#settleWaiters();
      this.wake();
    });
  }

  /** Draws before returning, whether or not the canvas is visible. */
  drawNow(): void {
    this.#drawOutOfTurn(true, (announce) => announce());
  }

  /**
   * Draws from a resize observer, so that no frame shows stretched. `gl-frame` fires in a later task: if a listener
   * changed the layout from here, the browser would raise a ResizeObserver loop error.
   */
  drawBeforePaint(): void {
    this.#drawOutOfTurn(this.display.hasPicture, setTimeout);
  }

  /** Draws any changes now. Returns whether the picture is complete, with nothing still loading. */
  drawIfLoaded(): boolean {
    this.#withinFrame(syncDocument);
    if (this.#isDirty) this.drawNow();
    return !this.display.scene.readiness;
  }

  /** Carries on after a break that is not to count as time: a hidden tab, or a move to another window. */
  resume(): void {
    this.#cancelFrame();
    this.#previousFrameAt = undefined;
    this.wake();
  }

  contextLost(): void {
    const now = performance.now();
    this.#losses = now - this.#lastLossAt < LOSS_SERIES ? this.#losses + 1 : 1;
    this.#lastLossAt = now;
    // Asking for a context again at once would evict another, whose owner may then evict ours.
    if (this.#losses > QUICK_RETRIES) this.#retryLater(this.#losses);
    this.invalidate();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#cancelFrame();
    clearTimeout(this.#retry);
    for (const resolve of this.#waiters.splice(0)) resolve();
  }

  /** Runs work that may change nodes. Those changes belong to the frame at hand, and must not ask for another. */
  #withinFrame<Result>(work: () => Result): Result {
    this.#isReading = true;
    try {
      return work();
    } finally {
      this.#isReading = false;
    }
  }

  readonly #willDraw = (): boolean => this.host.willDraw();

  #wantsFrame(): boolean {
    if (!this.#isDirty) return this.#isAnimating || (this.#wantsAnother && this.#isWatched);
    // A canvas about to scroll into view gets its first picture early, so that it never shows blank.
    return (
      this.#waiters.length > 0 ||
      this.#isWatched ||
      (this.host.isNear && !this.display.hasPicture && !!this.host.size)
    );
  }

  #cancelFrame(): void {
    this.#request?.source.cancelAnimationFrame(this.#request.id);
    clearTimeout(this.#patience);
    this.#request = this.#patience = undefined;
  }

  #retryLater(attempts: number): void {
    this.#cancelFrame();
    clearTimeout(this.#retry);
    const retry = (): void => {
      this.#retry = undefined;
      this.invalidate();
    };
    this.#retry = window.setTimeout(retry, Math.min(10 * 2 ** attempts, SLOWEST_RETRY));
  }

  readonly #frame = (now?: number): void => {
    if (now !== undefined) this.#request = undefined;
    this.#cancelFrame();
    this.#withinFrame(syncDocument);
    if (this.#isDisposed) return;
    const previous = this.#previousFrameAt;
    const { clock } = this.inputs;
    if (this.#wantsFrame()) {
      // The clock waits for each of its frames to be drawn, so that none is skipped: not even frame 0 after a restart.
      if (now && previous && now > previous && this.isRunning && this.#drawnAt === clock.version)
        clock.tick((now - previous) / 1000);
      this.#announce(this.#draw(now === undefined));
    }
    this.wake();
    this.#previousFrameAt = this.#request && this.isRunning ? now : undefined;
  };

  #drawOutOfTurn(wait: boolean, when: (announce: () => void) => void): void {
    this.#withinFrame(syncDocument);
    if (this.#isDisposed) return;
    const result = this.#draw(wait);
    if (!this.#wantsFrame()) this.#cancelFrame();
    this.wake();
    this.#unannounced++;
    when(() => {
      this.#unannounced--;
      this.#announce(result);
    });
  }

  #draw(wait: boolean): DrawResult {
    const { host, display } = this;
    const { clock, pointer } = this.inputs;
    clock.isHeld = !this.isRunning && !this.display.scene.root.paused;
    this.#wantsAnother = false;
    this.#needsClock = this.#withinFrame(this.#willDraw);
    this.inputs.isAwaited = wait || this.#waiters.length > 0;
    let result = display.draw(host.size ?? host.nominalSize, wait);
    this.inputs.isAwaited = true;
    if (result === 'lost') {
      this.#retryLater(++this.#failures);
      if (this.#failures > SILENT_FAILURES) result = 'no-context';
    }
    // Overwrites the flag: a context loss during the draw sets it, even if the draw then succeeded in a new context.
    this.#isDirty = result === 'compiling' || result === 'lost' || display.scene.isDirty;
    if (result !== 'drawn') return result;
    this.#failures = 0;
    this.#drawnAt = clock.version;
    if (pointer.isNewPress) {
      pointer.isNewPress = false;
      pointer.version++;
      this.#isDirty ||= display.follows(pointer);
    }
    this.#isEnding = true;
    host.didDraw();
    this.#isEnding = false;
    return result;
  }

  #announce(result: DrawResult): void {
    // Settle first, or a `gl-frame` listener that changes something every frame would keep `drawn()` waiting for ever.
    // Settle even if this draw failed: a later one may have succeeded before its turn came.
    this.#settleWaiters();
    if (this.#isDisposed || result === 'compiling' || result === 'lost') return;
    this.host.announce(result === 'drawn');
  }

  #settleWaiters(): void {
    if (this.#isDirty || this.display.scene.readiness) return;
    for (const resolve of this.#waiters.splice(0)) resolve();
  }
}
