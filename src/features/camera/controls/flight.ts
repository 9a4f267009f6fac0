import { clamp } from '../../../support/numbers.js';
import type { Triple } from '../../geometry/index.js';
import type { TransitionTiming } from '../../transition/index.js';
/** A view as the orbit works it out. `target` is in the page's coordinates, and angles are in radians. */
export interface Vantage {
  target: Triple;
  yaw: number;
  pitch: number;
  distance: number;
  /** What the angles are measured about. */
  up: Triple;
  /** The field of view, as a multiple of `fov`, which eases by itself. */
  widening: number;
}

/** A camera's way from the view that was shown to the one that it should now have, which may itself be moving. */
export class Flight {
  #since?: number;
  #progress = 0;
  #hasChosenWay = false;

  constructor(
    private readonly from: Vantage,
    private readonly timing: TransitionTiming,
  ) {}

  /** `now` is in seconds. Returns whether the flight has ended. */
  advance(now: number): boolean {
    const elapsed = now - (this.#since ??= now);
    this.#progress = this.timing.progressAt(elapsed);
    return elapsed >= this.timing.end;
  }

  /** Changes `to` into the view on the way there. Between limits of yaw, the way is the one that stays within them. */
  blend(to: Vantage, hasYawLimits: boolean): void {
    const { from } = this;
    const mix = (a: number, b: number): number => a + (b - a) * this.#progress;
    if (!this.#hasChosenWay && !hasYawLimits)
      from.yaw += 2 * Math.PI * Math.round((to.yaw - from.yaw) / (2 * Math.PI));
    this.#hasChosenWay = true;
    to.target = to.target.map((value, axis) => mix(from.target[axis], value)) as Triple;
    to.up = to.up.map((value, axis) => mix(from.up[axis], value)) as Triple;
    to.widening = mix(from.widening, to.widening);
    to.yaw = mix(from.yaw, to.yaw);
    to.pitch = clamp(mix(from.pitch, to.pitch), -Math.PI / 2, Math.PI / 2);
    // Equal steps of the logarithm look like a steady zoom.
    to.distance = Math.exp(mix(Math.log(from.distance), Math.log(to.distance)));
  }
}
