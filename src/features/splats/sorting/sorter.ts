import { Chunk } from '../../../entries/extend.js';
import type { Capture } from '../capture.js';
import { INDEX_BITS, RECORD_WORDS } from '../record.js';
import { DepthSort, type Run } from './sort.js';
import type { SortJob } from './worker.js';

const WORKER = new Chunk('sorting splats', () => import('built:sort-worker'));

/** Milliseconds of sorting on the main thread before the page gets a turn. */
const WORK_SLICE = 8;

/** What an order depends on, for one placement. */
export interface Placing extends Pick<Run, 'count' | 'row'> {
  capture: Capture;
}

export const totalOf = (placings: readonly Placing[]): number =>
  placings.reduce((sum, { count }) => sum + count, 0);

/** Several subjects may be far apart, and each then has few of the buckets. */
const bucketsFor = ({ length }: readonly Placing[]): number => 2 ** (length > 1 ? 19 : 16);

const firstOf = (placement: number): number => placement << INDEX_BITS;

const runsOf = (placings: readonly Placing[]): Run[] =>
  placings.map(({ capture, count, row }, index) => ({
    positions: capture.floats,
    stride: RECORD_WORDS,
    count,
    row,
    first: firstOf(index),
  }));

function positionsOf({ floats }: Capture, from: number, to: number): Float32Array {
  const positions = new Float32Array(3 * (to - from));
  for (let i = 0, at = RECORD_WORDS * from; i < positions.length; i += 3, at += RECORD_WORDS) {
    positions[i] = floats[at];
    positions[i + 1] = floats[at + 1];
    positions[i + 2] = floats[at + 2];
  }
  return positions;
}

/** Set once a worker has failed, so that a Content-Security-Policy is violated only once. */
let hasNoWorkers = false;
let lastId = 0;

/** Sorts one layer's splats: at once, or else in a worker, or in slices where there can be none. */
export class Sorter {
  #worker?: Worker;
  /** What the worker has. */
  #sent = new Map<Capture, { id: number; count: number }>();
  #spare?: Uint32Array;
  readonly #sliced = new DepthSort();
  #isDisposed = false;

  now(placings: readonly Placing[]): Uint32Array {
    const order = this.#orderFor(placings);
    new DepthSort().atOnce(runsOf(placings), order, bucketsFor(placings));
    return order;
  }

  /** One at a time. It never settles once the sorter is disposed of. */
  async later(placings: readonly Placing[]): Promise<Uint32Array> {
    try {
      if (!hasNoWorkers) return await this.#inWorker(placings);
    } catch {
      hasNoWorkers = true;
      this.#worker?.terminate();
    }
    const order = this.#orderFor(placings);
    const slices = this.#sliced.inSlices(runsOf(placings), order, bucketsFor(placings));
    for (;;) {
      await new Promise((resolve) => setTimeout(() => this.#isDisposed || resolve(0)));
      for (const end = performance.now() + WORK_SLICE; performance.now() < end;)
        if (slices.next().done) return order;
    }
  }

  /** Takes back an order that is no longer needed. */
  recycle(order: Uint32Array): void {
    this.#spare = order;
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#worker?.terminate();
  }

  /** In whole texels. */
  #orderFor(placings: readonly Placing[]): Uint32Array {
    const length = 4 * Math.ceil(totalOf(placings) / 4);
    const spare = this.#spare;
    this.#spare = undefined;
    return spare?.length === length ? spare : new Uint32Array(length);
  }

  async #inWorker(placings: readonly Placing[]): Promise<Uint32Array> {
    const { script } = await WORKER.load();
    if (this.#isDisposed) return new Promise(() => {});
    // Some browsers fetch a worker's script late, so its URL lasts until the first answer.
    const url = this.#worker ? '' : URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    return new Promise<Uint32Array>((resolve, reject) => {
      const worker = (this.#worker ??= new Worker(url));
      const job = this.#jobFor(placings);
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = reject;
      worker.postMessage(job, [job.order.buffer, ...job.captures.map(([, added]) => added.buffer)]);
    }).finally(() => URL.revokeObjectURL(url));
  }

  #jobFor(placings: readonly Placing[]): SortJob {
    const before = this.#sent;
    const sent = (this.#sent = new Map(
      placings.map(({ capture, count }) => [capture, { id: before.get(capture)?.id ?? ++lastId, count }]),
    ));
    return {
      captures: [...sent].map(([capture, { id, count }]) => [
        id,
        positionsOf(capture, before.get(capture)?.count ?? 0, count),
      ]),
      placements: placings.map(({ capture, row }, index) => ({
        id: sent.get(capture)!.id,
        row,
        first: firstOf(index),
      })),
      order: this.#orderFor(placings),
      bucketCount: bucketsFor(placings),
    };
  }
}
