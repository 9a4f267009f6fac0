// A bounding-volume hierarchy (BVH) with no pointers. Primitives are sorted in Morton order and cut into equal leaves;
// node 1 is the root, and the children of node n are 2n and 2n + 1.

/** Whether an AABB, given as six numbers from `at` (min x y z, then max), may hold a hit. */
export type BoxTest = (boxes: Float32Array, at: number) => boolean;

/** Visits at least the primitives whose AABBs pass `mayHit`. */
export type Search = (mayHit: BoxTest, visit: (primitive: number) => void) => void;

interface Primitives {
  points: Float32Array;
  corners: ArrayLike<number>;
  cornersEach: number;
  count: number;
}

const LEAF_SIZE = 8;
/** The primitives handled between two pauses of a build. */
const SLICE = 1 << 14;
/** A cell of the sorting grid that holds more than this gets a grid of its own, so that outliers do no harm. */
const CROWDED = 8 * LEAF_SIZE;
const MOST_GRID_BITS = 7;

/** For Morton codes: each cell number along an axis, with two zeros between its bits. */
const SPREAD = new Uint32Array(1 << MOST_GRID_BITS).map((_, cell) => parseInt(cell.toString(2), 8));

type Work = Generator<void, void>;

function* inSlices(start: number, end: number, work: (from: number, to: number) => void): Work {
  for (let from = start; from < end; from += SLICE) {
    work(from, Math.min(from + SLICE, end));
    yield;
  }
}

function empty(boxes: Float32Array, at: number): void {
  for (let axis = at; axis < at + 3; axis++) boxes[axis + 3] = -(boxes[axis] = Infinity);
}

/** Grows an AABB to hold a point. Comparisons skip NaN, which data sets use for a missing point. */
function include(boxes: Float32Array, at: number, points: Float32Array, from: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const value = points[from + axis];
    if (value < boxes[at + axis] && value > -Infinity) boxes[at + axis] = value;
    if (value > boxes[at + axis + 3] && value < Infinity) boxes[at + axis + 3] = value;
  }
}

/** Apart from `buildTree`, whose closures would keep the centres alive. */
function searchOf(order: Uint32Array, boxes: Float32Array, firstLeaf: number): Search {
  return function search(mayHit: BoxTest, visit: (primitive: number) => void, node = 1): void {
    if (!mayHit(boxes, 6 * node)) return;
    const first = (node - firstLeaf) * LEAF_SIZE;
    if (first < 0) for (let child = 2; child--;) search(mayHit, visit, 2 * node + child);
    else for (let i = first; i < first + LEAF_SIZE && i < order.length; i++) visit(order[i]);
  };
}

/** Builds a tree, pausing between slices of the work, and returns the way to search it. */
export function* buildTree({ points, corners, cornersEach, count }: Primitives): Generator<void, Search> {
  let firstLeaf = 1;
  while (firstLeaf * LEAF_SIZE < count) firstLeaf *= 2;
  const order = new Uint32Array(count);
  const boxes = new Float32Array(12 * firstLeaf);
  // The sum of a primitive's corners sorts as its centre does.
  const centers = new Float32Array(3 * count);
  yield* inSlices(0, count, (from, to) => {
    for (let i = from; i < to; i++) {
      order[i] = i;
      for (let corner = i * cornersEach; corner < (i + 1) * cornersEach; corner++) {
        const at = 3 * corners[corner];
        centers[3 * i] += points[at];
        centers[3 * i + 1] += points[at + 1];
        centers[3 * i + 2] += points[at + 2];
      }
    }
  });
  yield* sortInSpace(order, centers);
  yield* inSlices(0, 2 * firstLeaf, (from, to) => {
    for (let node = from; node < to; node++) empty(boxes, 6 * node);
  });
  yield* inSlices(0, count, (from, to) => {
    for (let i = from; i < to; i++) {
      const at = 6 * (firstLeaf + ((i / LEAF_SIZE) | 0));
      for (let corner = 0; corner < cornersEach; corner++)
        include(boxes, at, points, 3 * corners[order[i] * cornersEach + corner]);
    }
  });
  yield* inSlices(1, firstLeaf, (from, to) => {
    for (let node = firstLeaf - from; node > firstLeaf - to; node--)
      for (let corner = 0; corner < 12; corner += 3) include(boxes, 6 * node, boxes, 12 * node + corner);
  });
  return searchOf(order, boxes, firstLeaf);
}

/** Sorts primitives into Morton order, by a counting sort on the cells of a grid of cubes. */
function* sortInSpace(order: Uint32Array, centers: Float32Array): Work {
  const { length } = order;
  const box = new Float32Array(6);
  empty(box, 0);
  yield* inSlices(0, length, (from, to) => {
    for (let i = from; i < to; i++) include(box, 0, centers, 3 * order[i]);
  });
  const side = Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
  if (!(side > 0)) return;
  const bits = Math.min(Math.round(Math.log2(length + 8) / 3), MOST_GRID_BITS);
  const scale = (2 ** bits - 0.01) / side;
  const unsorted = order.slice();
  const cells = new Uint32Array(length);
  const ends = new Uint32Array(8 ** bits + 1);
  yield* inSlices(0, length, (from, to) => {
    for (let i = from; i < to; i++) {
      let cell = 0;
      for (let axis = 0; axis < 3; axis++)
        cell |= SPREAD[((centers[3 * order[i] + axis] - box[axis]) * scale) | 0] << axis;
      ends[(cells[i] = cell) + 1]++;
    }
  });
  yield* inSlices(1, ends.length, (from, to) => {
    for (let cell = from; cell < to; cell++) ends[cell] += ends[cell - 1];
  });
  yield* inSlices(0, length, (from, to) => {
    for (let i = from; i < to; i++) order[ends[cells[i]]++] = unsorted[i];
  });
  const crowds: Uint32Array[] = [];
  yield* inSlices(0, ends.length - 1, (from, to) => {
    for (let cell = from, start = ends[from - 1] ?? 0; cell < to; start = ends[cell++])
      if (ends[cell] - start > CROWDED) crowds.push(order.subarray(start, ends[cell]));
  });
  for (const crowd of crowds) yield* sortInSpace(crowd, centers);
}
