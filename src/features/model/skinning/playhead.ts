import { clamp } from '../../../support/numbers.js';
import type { ModelClip } from '../model.js';

/** One clip's position on a canvas's clock. */
export class Playhead {
  #position = 0;
  /** The time in the clip at which `clip-time` holds it. */
  #held: number | undefined;

  constructor(
    readonly clip: ModelClip,
    private since: number,
    private speed: number,
  ) {}

  /** Changes speed at a time on the clock without a jump in position, or else as if from the start. */
  setSpeed(speed: number, time: number | undefined): void {
    if (speed === this.speed) return;
    if (time !== undefined) [this.#position, this.since] = [this.#positionAt(time), time];
    this.speed = speed;
  }

  /** Holds the clip at `held`. Without that, a clip that was held plays on from there, on its first repeat. */
  hold(held: number | undefined, time: number): void {
    const { duration } = this.clip;
    if (held === undefined && this.#held !== undefined)
      [this.#position, this.since] = [this.#held - (this.speed < 0 ? duration : 0), time];
    this.#held = held && clamp(held, 0, duration);
  }

  isMovingAt(time: number, repeat: number): boolean {
    const { duration } = this.clip;
    const isFree = this.#held === undefined && !!duration && !!this.speed;
    return isFree && this.#positionAt(time) * Math.sign(this.speed) < duration * repeat;
  }

  /** The time in the clip. */
  timeAt(time: number, repeat: number): number {
    const { duration } = this.clip;
    if (this.#held !== undefined || !duration) return this.#held ?? 0;
    const end = duration * repeat;
    const position = clamp(this.#positionAt(time), -end, end);
    const turns = position / duration;
    // The last repeat ends on the clip's last frame, and a clip that is played backwards starts on that frame. One that
    // was held there is still there when it is let go.
    const isAtEnd = position
      ? position === end || (position === duration && time === this.since)
      : this.speed < 0;
    return duration * (turns - Math.floor(turns) || Number(isAtEnd));
  }

  #positionAt(time: number): number {
    return this.#position + (time - this.since) * this.speed;
  }
}
