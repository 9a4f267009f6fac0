import { getOrAdd } from '../../../support/collections.js';
import type { Primitives } from '../primitives.js';
import type { Beam, Visit } from './beam.js';
import { buildBvh, type Bvh } from './bvh.js';

/** A build costs as much as several scans, so vertices that meet no more rays than this never get a BVH. */
const FREE_SCANS = 2;
/** Each later scan spends this share of its own time on the build. In a headset, the background gets no frames. */
const LEAST_SHARE = 1 / 8;

/** Finds the primitives near a ray: by a scan of them all, until they have a BVH. */
export class Finder {
  bvh: Bvh | undefined;
  #scans = 0;
  /** The scans since the page's script last gave way. */
  #scansInLoop = 0;
  #building?: Generator<void, Bvh>;

  constructor(readonly primitives: Primitives) {}

  search(beam: Beam, visit: Visit): void {
    const { primitives, bvh } = this;
    if (bvh) return bvh.search(primitives, beam, visit);
    const start = performance.now();
    beam.scan(primitives, visit);
    if (!this.#scansInLoop++) queueMicrotask(() => (this.#scansInLoop = 0));
    // A loop of picks leaves no time to build in the background, so each of its scans pays for a larger part.
    const share = Math.max(this.#scansInLoop - FREE_SCANS, LEAST_SHARE);
    if (++this.#scans > FREE_SCANS && primitives.count) this.build(share * (performance.now() - start));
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
