import { boxOf, distance, side, sizeOf, type Point } from './contours.js';

export interface Segment {
  from: Point;
  to: Point;
}

const MOST_CELLS_ACROSS = 256;

/**
 * Calls `visit` once for each two segments that cross. Segments that only touch do not cross.
 * A grid keeps distant ones from being compared, and `onPairs` is told how many are.
 */
export function forEachCrossing<Item extends Segment>(
  segments: readonly Item[],
  visit: (a: Item, b: Item) => void,
  onPairs?: (count: number) => void,
): void {
  const box = boxOf([segments.map(({ from }) => from), segments.map(({ to }) => to)]);
  const mean = segments.reduce((sum, { from, to }) => sum + distance(from, to), 0) / segments.length;
  const cell = Math.max(mean, sizeOf(box) / MOST_CELLS_ACROSS);
  const column = (x: number): number => Math.floor((x - box.left) / cell);
  const row = (y: number): number => Math.floor((y - box.low) / cell);
  const cells = new Map<number, number[]>();
  const comparedWith = new Int32Array(segments.length).fill(-1);
  segments.forEach((a, index) => {
    const { from, to } = a;
    const right = column(Math.max(from.x, to.x));
    const high = row(Math.max(from.y, to.y));
    for (let x = column(Math.min(from.x, to.x)); x <= right; x++) {
      for (let y = row(Math.min(from.y, to.y)); y <= high; y++) {
        const key = 2 * MOST_CELLS_ACROSS * x + y;
        const others = cells.get(key);
        if (!others) {
          cells.set(key, [index]);
          continue;
        }
        onPairs?.(others.length);
        for (const other of others) {
          if (comparedWith[other] === index) continue;
          comparedWith[other] = index;
          const b = segments[other];
          const start = side(b.from, b.to, from);
          const end = side(b.from, b.to, to);
          if (start * end < 0 && side(from, to, b.from) * side(from, to, b.to) < 0) visit(a, b);
        }
        others.push(index);
      }
    }
  });
}
