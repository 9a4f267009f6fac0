// A counting sort by depth. The page and the worker run the same code.

/** Some splats of one placement. */
export interface Run {
  /** Each splat's x y z, `stride` floats apart. */
  positions: Float32Array;
  stride: number;
  count: number;
  /** Four numbers that give a position's nearness: from -1 to 1 across the subjects, and beyond that outside them. */
  row: readonly number[];
  /** What stands for its first splat in the order. The others count up from that. */
  first: number;
}

/** Splats between two yields. */
const SLICE = 1 << 17;

/** Strays may be at any distance. So half of the buckets go to the subjects, and the others widen without end. */
function countKeys(
  { positions, stride, row }: Run,
  from: number,
  to: number,
  keys: Uint32Array,
  buckets: Uint32Array,
): void {
  const [x, y, z, w] = row;
  const half = (buckets.length - 1) / 2;
  for (let i = from, at = from * stride; i < to; i++, at += stride) {
    const nearness = x * positions[at] + y * positions[at + 1] + z * positions[at + 2] + w;
    buckets[(keys[i] = (half + (half * nearness) / (1 + Math.abs(nearness))) | 0)]++;
  }
}

function scatter(
  { first }: Run,
  from: number,
  to: number,
  keys: Uint32Array,
  buckets: Uint32Array,
  order: Uint32Array,
): void {
  for (let i = from; i < to; i++) order[buckets[keys[i]]++] = first + i;
}

/** Sorts far to near, and keeps its scratch space between sorts. */
export class DepthSort {
  #keys = new Uint32Array();

  /** Fills `order`, and yields now and then. */
  *inSlices(runs: readonly Run[], order: Uint32Array, bucketCount: number): Generator<void, void> {
    if (this.#keys.length < order.length) this.#keys = new Uint32Array(order.length);
    const buckets = new Uint32Array(bucketCount);
    for (const step of [countKeys, scatter]) {
      let keys = this.#keys;
      for (const run of runs) {
        for (let from = 0; from < run.count; from += SLICE) {
          step(run, from, Math.min(from + SLICE, run.count), keys, buckets, order);
          yield;
        }
        keys = keys.subarray(run.count);
      }
      if (step === countKeys) toStarts(buckets);
    }
  }

  atOnce(runs: readonly Run[], order: Uint32Array, bucketCount: number): void {
    Array.from(this.inSlices(runs, order, bucketCount));
  }
}

function toStarts(counts: Uint32Array): void {
  for (let bucket = 0, start = 0; bucket < counts.length; bucket++) {
    const count = counts[bucket];
    counts[bucket] = start;
    start += count;
  }
}
