import type { AnimateNode } from './animate-node.js';

/** Asks the Web Animations API how far an animation has come. Those with the same timing share one, and its answer. */
export class Timing {
  /** In seconds after the delay. */
  readonly end: number;
  readonly #effect: KeyframeEffect;
  readonly #animation: Animation;
  #seconds = NaN;
  #progress = 0;

  /** The delay is left out, so that a staggered crowd shares one too. */
  static keyOf({ duration, easing, repeat, direction }: AnimateNode): string {
    return [duration, easing, repeat, direction].join();
  }

  constructor({ duration, easing, repeat, direction }: AnimateNode) {
    this.end = duration && duration * repeat;
    const timing = {
      duration: 1000 * duration,
      easing,
      iterations: repeat,
      direction,
      fill: 'both',
    } as const;
    this.#effect = new KeyframeEffect(null, null, timing);
    // With no timeline, it moves only when it is told to.
    this.#animation = new Animation(this.#effect, null);
  }

  /** 0 at the first value and 1 at the last. An easing may overshoot both. */
  progressAt(sinceDelay: number): number {
    // Any time outside the runs gives the same, so a crowd that waits or has finished asks once.
    const seconds = sinceDelay < 0 ? -1 : sinceDelay >= this.end ? this.end + 1 : sinceDelay;
    if (seconds === this.#seconds) return this.#progress;
    this.#seconds = seconds;
    this.#animation.currentTime = 1000 * seconds;
    return (this.#progress = this.#effect.getComputedTiming().progress ?? 0);
  }
}
