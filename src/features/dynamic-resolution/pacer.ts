/** Frames further apart than this, in milliseconds, are late. Those of a 30 Hz display, or of a battery saver, are not. */
const LATE = 40;
/** The interval that a cut in pixels aims for. */
const GOAL = 30;
/** A change of size has made a difference if one interval is at most this share of the other. */
const GAIN = 0.85;
/** An interval that has changed by this factor means that the load has. */
const SHIFT = 1.6;

/** The first frames at a new size pay for its buffers, and wait behind the frames of the old size. */
const UNSTEADY_FRAMES = 2;
/** A verdict is the median of several intervals, so that one compile or long task counts for nothing. */
const SAMPLES = 7;
/** Very slow frames are judged sooner: once there are this many, and they add up to this many milliseconds. */
const FEWEST_SAMPLES = 2;
const LONGEST_WAIT = 500;

/** Milliseconds of motion for which a size is held. Each hold is longer than the last, so that the size settles. */
const FIRST_HOLD = 4000;
const HOLD_GROWTH = 4;
const LONGEST_HOLD = 120_000;

interface Verdict {
  level: number;
  interval: number;
}

/**
 * Chooses how many times to halve a picture's pixels, from the intervals between its frames. No browser says why a
 * frame was late, so each change is a trial. It is undone if a busy main thread or a throttled display was the cause.
 */
export class Pacer {
  /** How many times the pixels are halved. */
  level = 0;
  #samples: number[] = [];
  #toSkip = 0;
  /** How things stood before the level on trial. */
  #before?: Verdict;
  #hold?: { interval: number; left: number };
  #nextHold = FIRST_HOLD;

  /** Takes the milliseconds from one frame to the next, and the deepest level allowed. */
  add(interval: number, deepest: number): void {
    if (this.level > deepest) this.#goTo(deepest);
    if (this.#toSkip-- > 0) return;
    const count = this.#samples.push(interval);
    const time = this.#samples.reduce((sum, sample) => sum + sample);
    if (count < (time > LONGEST_WAIT ? FEWEST_SAMPLES : SAMPLES)) return;
    const median = this.#samples.splice(0).sort((a, b) => a - b)[(count - 1) >> 1];
    if (this.#hold) this.#hold.left -= median * count;
    if (this.#before) this.#endTrial(this.#before, median, deepest);
    else this.#startTrial(median, deepest);
  }

  /** Keeps the level for the next run of frames, whose first ones will be unsteady again. */
  pause(): void {
    this.#samples = [];
    this.#toSkip = this.level && UNSTEADY_FRAMES;
  }

  #startTrial(interval: number, deepest: number): void {
    const { level } = this;
    const hold = this.#hold;
    const goesDown = interval > LATE && level < deepest;
    const isHeld =
      !!hold &&
      hold.left > 0 &&
      interval > hold.interval / SHIFT &&
      !(goesDown && interval > hold.interval * SHIFT);
    if (isHeld || !(goesDown || level)) return;
    this.#goTo(goesDown ? Math.min(level + Math.ceil(Math.log2(interval / GOAL)), deepest) : level - 1, {
      level,
      interval,
    });
  }

  #endTrial(before: Verdict, interval: number, deepest: number): void {
    const { level } = this;
    const isLate = interval > LATE;
    const wentDown = level > before.level;
    const hasMattered = wentDown ? interval < GAIN * before.interval : before.interval < GAIN * interval;
    if (wentDown && isLate && level < deepest) {
      // Intervals are whole frames of the display, which can hide a small gain.
      return hasMattered ? this.#goTo(level + 1, { level, interval }) : this.#goTo(deepest, before);
    }
    const isUndone = isLate && wentDown !== hasMattered;
    this.#before = this.#hold = undefined;
    if (isUndone) this.#goTo(before.level);
    // More pixels that cost nothing leave room for more again.
    else if (!wentDown && !hasMattered) return;
    // A cut that gained nothing blurred the picture in vain, so it is slower to be tried again.
    const left = Math.min(this.#nextHold * (isUndone && wentDown ? HOLD_GROWTH : 1), LONGEST_HOLD);
    this.#hold = { interval: isUndone ? before.interval : interval, left };
    this.#nextHold = left * HOLD_GROWTH;
  }

  #goTo(level: number, before?: Verdict): void {
    this.level = level;
    this.#before = before;
    this.#samples = [];
    this.#toSkip = UNSTEADY_FRAMES;
  }
}
