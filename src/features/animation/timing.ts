import type { AnimateNode } from './animate-node.js';

type TimingValues = Pick<AnimateNode, 'duration' | 'easing' | 'repeat' | 'direction'>;

/** Gets progress from the Web Animations API. Animations timed alike share one `Timing` and its last answer. */
export class Timing {
  /** In seconds after the delay. */
  readonly end: number;
  readonly #effect: KeyframeEffect;
  readonly #animation: Animation;
  #seconds = NaN;
  #progress = 0;

  /** The delay is left out, so that staggered animations share a `Timing` too. */
  static keyOf({ duration, easing, repeat, direction }: TimingValues): string {
    return [duration, easing, repeat, direction].join();
  }

  constructor({ duration, easing, repeat, direction }: TimingValues) {
    this.end = duration && duration * repeat;
    const timing = {
      duration: 1000 * duration,
      easing,
      iterations: repeat,
      direction,
      fill: 'both',
    } as const;
    this.#effect = new KeyframeEffect(null, null, timing);
    // With no timeline, the animation advances only when `currentTime` is set.
    this.#animation = new Animation(this.#effect, null);
  }

  /** 0 at the first value and 1 at the last. An easing may overshoot both. */
  progressAt(sinceDelay: number): number {
    // Progress is constant before the start and after the end, so waiting or finished animations share one query.
    const seconds = sinceDelay < 0 ? -1 : sinceDelay >= this.end ? this.end + 1 : sinceDelay;
    if (seconds === this.#seconds) return this.#progress;
    this.#seconds = seconds;
    this.#animation.currentTime = 1000 * seconds;
    return (this.#progress = this.#effect.getComputedTiming().progress ?? 0);
  }
}
