import { getOrAdd } from '../../../support/collections.js';
import type { Primitives } from '../primitives.js';
import type { Beam, Visit } from './beam.js';
import { buildBvh, type Bvh } from './bvh.js';

/** A build costs as much as several scans, so vertices that meet no more rays than this never get a BVH. */
const FREE_SCANS = 2;
/** Each later ray spends this share of a scan's time on the build. In a headset, the background gets no frames. */
const LEAST_SHARE = 1 / 8;

/** Finds the primitives near a ray: by a scan of them all, until they have a BVH. */
export class Finder {
  bvh: Bvh | undefined;
  #scans = 0;
  /** The scans since the page's script last gave way. */
  #scansInLoop = 0;
  #scanTime = 0;
  #building?: Generator<void, Bvh>;

  constructor(readonly primitives: Primitives) {}

  search(beam: Beam, visit: Visit): void {
    const { primitives } = this;
    if (!this.bvh && this.#scans >= FREE_SCANS && primitives.count) {
      // A loop of picks leaves no time to build in the background, so it pays for ever larger parts itself.
      const share = this.#scansInLoop < FREE_SCANS ? LEAST_SHARE : 2 ** this.#scansInLoop;
      this.build(share * this.#scanTime);
    }
    if (this.bvh) return this.bvh.search(primitives, beam, visit);
    const start = performance.now();
    beam.scan(primitives, visit);
    this.#scanTime = performance.now() - start;
    this.#scans++;
    if (!this.#scansInLoop++) queueMicrotask(() => (this.#scansInLoop = 0));
  }

  /** Carries on building the BVH, for about this many milliseconds. */
  build(time: number): void {
    const deadline = performance.now() + time;
    while (!this.bvh) {
      const step = (this.#building ??= buildBvh(this.primitives)).next();
      if (step.done) [this.bvh, this.#building] = [step.value, undefined];
      if (performance.now() > deadline) return;
    }
  }
}

const finders = new WeakMap<Primitives, Finder>();

export const finderOf = (primitives: Primitives): Finder =>
  getOrAdd(finders, primitives, () => new Finder(primitives));
