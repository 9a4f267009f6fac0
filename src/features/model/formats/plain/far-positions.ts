import type { Vector3 } from '../../../../values/parsers.js';
import { FAR, farOrigin, typicalPlace } from '../../../geometry/index.js';
import { inSteps, type Pausing } from '../reading.js';
import { floatList } from './lists.js';

/** Keeps the precision that survey coordinates lose as 32-bit floats, until an origin has been chosen for them. */
export class FarPositions {
  readonly #lost = floatList();

  /** Notes the rounding error of the coordinate at index `at` of the positions. Returns `value` unchanged. */
  note(at: number, value: number): number {
    if (value > FAR || value < -FAR) {
      const lost = this.#lost;
      if (at >= lost.length) lost.extend(at + 1 - lost.length);
      lost.items[at] = value - Math.fround(value);
    }
    return value;
  }

  /** If the positions are far away, makes them relative to a point among them, and returns that point. */
  async recenter(positions: Float32Array, reading: Pausing): Promise<Vector3 | undefined> {
    const lost = this.#lost.view();
    const origin = lost.length ? farOrigin(...typicalPlace(positions)) : undefined;
    if (origin)
      await inSteps(reading, positions.length, (start, end) => {
        for (let at = start; at < end; at++) positions[at] = positions[at] - origin[at % 3] + (lost[at] ?? 0);
      });
    return origin;
  }
}
