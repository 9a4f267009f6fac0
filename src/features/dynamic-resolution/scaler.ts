// The chunk that a moving camera or `min-pixel-ratio` loads.

import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import type { ResolutionScaler } from '../../kernel/canvas/display.js';
import type { FrameSize, Renderer } from '../../kernel/frame/renderer.js';
import { sameItems } from '../../support/collections.js';
import { Pacer } from './pacer.js';
import { resizesSimulation } from './simulations.js';

/** Without `min-pixel-ratio`, the least share of each side that is drawn. */
const LEAST_SCALE = 0.5;
/** Without `min-pixel-ratio`, a picture of fewer pixels stays sharp: it has few to save, and no detail to spare. */
const FEWEST_PIXELS = 200 * 200;
/** One changed frame is a jump. From this many on, the picture is in motion. */
const MOVES_TO_START = 2;
/** The motion has ended after this many animation frames without a move. A slow drag misses one or two. */
const FRAMES_TO_REST = 3;

function scaled({ width, height, pixelRatio }: FrameSize, scale: number): FrameSize {
  // Rounding up keeps the ratio at or above the least that is allowed.
  return {
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
    pixelRatio: pixelRatio * scale,
  };
}

/** Draws a canvas with fewer pixels while it moves and its frames are late, and sharp again when it comes to rest. */
export class Scaler implements ResolutionScaler {
  #pacer = new Pacer();
  /** The pacer's level at which the picture has the fewest pixels allowed. */
  #deepest = 0;
  #isCoarse = false;
  /** The view matrix and the lens's magnification, as last drawn. */
  readonly #view = new Float32Array(16);
  #zoom = 0;
  /** Frames that have moved since the last rest, and animation frames since the last of them. */
  #moves = 0;
  #idleFrames = 0;
  #previousFrameAt?: number;
  /** The window whose animation frames are being timed. */
  #watched?: Window;

  constructor(private readonly session: CanvasSession) {
    const { window, signal, loop } = session;
    window.addEventListener('beforeprint', () => this.#isCoarse && loop.drawNow(), { signal });
  }

  render(renderer: Renderer, size: FrameSize): void {
    const { display, inputs, scene } = this.session;
    // After a frame that a script waited for, frames must be late afresh before one is coarse.
    const mustBeSharp = inputs.isAwaited || display.isCaptured;
    const least = mustBeSharp ? 1 : this.#leastScale(renderer, size);
    if (least === 1) this.#pacer = new Pacer();
    this.#deepest = Math.round(-2 * Math.log2(least)) || 1;
    const level = this.#moves < MOVES_TO_START ? 0 : this.#pacer.level;
    const scale = level < this.#deepest ? 2 ** (-level / 2) : least;
    this.#isCoarse = scale < 1;
    display.render(renderer, this.#isCoarse ? scaled(size, scale) : size);
    if ((this.#hasViewChanged() || scene.root.minPixelRatio) && least < 1) this.#noteMove();
  }

  settle(): void {
    if (this.#isCoarse) this.session.loop.invalidate();
  }

  #leastScale(renderer: Renderer, size: FrameSize): number {
    const { minPixelRatio } = renderer.scene.root;
    if (!minPixelRatio && size.width * size.height < FEWEST_PIXELS) return 1;
    const least = minPixelRatio ? minPixelRatio / size.pixelRatio : LEAST_SCALE;
    return least >= 1 || resizesSimulation(renderer, size, scaled(size, least)) ? 1 : least;
  }

  #hasViewChanged(): boolean {
    const { view, projection } = this.session.display.view!;
    const hasChanged = this.#zoom !== projection[5] || !sameItems(this.#view, view);
    this.#view.set(view);
    this.#zoom = projection[5];
    return hasChanged;
  }

  #noteMove(): void {
    const { window } = this.session;
    this.#moves++;
    this.#idleFrames = 0;
    if (this.#watched === window) return;
    this.#watched = window;
    this.#previousFrameAt = undefined;
    window.requestAnimationFrame(this.#watch);
  }

  readonly #watch = (now: number): void => {
    const previous = this.#previousFrameAt;
    this.#previousFrameAt = now;
    if (previous !== undefined && !this.#idleFrames && this.#moves >= MOVES_TO_START)
      this.#pacer.add(now - previous, this.#deepest);
    if (++this.#idleFrames <= FRAMES_TO_REST) return void this.#watched?.requestAnimationFrame(this.#watch);
    this.#watched = undefined;
    this.#moves = 0;
    this.#pacer.pause();
    this.settle();
  };
}
