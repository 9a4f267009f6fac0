import { DepthSort } from './sort.js';

export interface SortJob {
  /** For each capture: its id, and x y z of the splats that the worker has not had. Other captures are forgotten. */
  captures: [id: number, added: Float32Array][];
  placements: { id: number; row: readonly number[]; first: number }[];
  order: Uint32Array;
  bucketCount: number;
}

/** The worker's loop. It answers each job with its `order`, filled in. */
export function serve(): void {
  const sort = new DepthSort();
  let known = new Map<number, Float32Array[]>();
  onmessage = ({ data: { captures, placements, order, bucketCount } }: MessageEvent<SortJob>) => {
    known = new Map(
      captures.map(([id, added]) => [id, [...(known.get(id) ?? []), added].filter(({ length }) => length)]),
    );
    const runs = placements.flatMap(({ id, row, first }) =>
      known.get(id)!.map((positions) => {
        const run = { positions, stride: 3, count: positions.length / 3, row, first };
        first += run.count;
        return run;
      }),
    );
    sort.atOnce(runs, order, bucketCount);
    postMessage(order, { transfer: [order.buffer] });
  };
}
