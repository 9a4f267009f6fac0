import type { FormatMesh, FormatReading } from '../../../entries/extend.js';
import { Capture } from '../capture.js';

/** Splats that a reader handles between two pauses. */
export const BATCH = 2048;

/** Half a turn about z, for formats in which y points down. */
export const Y_DOWN = [-1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** Milliseconds until what has been read is first shown, and the least between later showings. */
const FIRST_WAIT = 20;
const LEAST_WAIT = 400;
/** The wait is at least this many times what a showing takes, so that a slow GPU does not hold up the load. */
const WAIT_PER_SHOWING = 4;

export const cutShort = (what: string): Error => new Error(`it is cut short: ${what}.`);

/** The capture that a reader is filling, which is shown now and then as it grows. */
export class Progress {
  #capture!: Capture;
  #matrix?: readonly number[];
  #isStopped = false;

  constructor(readonly reading: FormatReading) {}

  /** `matrix` stands the capture upright. */
  start(capacity: number, matrix?: readonly number[]): Capture {
    this.#matrix = matrix;
    this.#capture = new Capture(capacity);
    void this.#keepShowing();
    return this.#capture;
  }

  /** Calls `read` with each index below `count`, in batches. */
  async each(count: number, read: (index: number) => void): Promise<void> {
    for (let first = 0; first < count; first += BATCH) {
      for (let index = first; index < first + BATCH && index < count; index++) read(index);
      await this.reading.pause();
    }
  }

  finish(): FormatMesh {
    return this.#capture.toMesh(this.#matrix);
  }

  stop(): void {
    this.#isStopped = true;
  }

  async #keepShowing(): Promise<void> {
    for (let wait = FIRST_WAIT; ;) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      if (this.#isStopped) return;
      if (this.#capture.count === this.#capture.shown) continue;
      const start = performance.now();
      this.reading.show({ meshes: [this.finish()] });
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      wait = Math.max(LEAST_WAIT, WAIT_PER_SHOWING * (performance.now() - start));
    }
  }
}
