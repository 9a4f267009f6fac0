// A bounding-volume hierarchy (BVH) with no pointers. Most meshes list neighbours one after another, so it holds runs
// of consecutive primitives. The runs are sorted in Morton order and cut into equal leaves.

import { Primitives } from '../primitives.js';
import type { Beam, Visit } from './beam.js';

/** A run is one number: its first primitive, with the count of the others in these low bits. */
const RUN_BITS = 4;
const LONGEST_RUN = 1 << RUN_BITS;
/** A primitive joins a run if the one before it is within this many times its own size. */
const RUN_GAP = 4;
/** A leaf holds about this many primitives, unless they are in too many runs: those lie farther apart, also in memory. */
const LEAF_SIZE = 32;
const MOST_RUNS_PER_LEAF = 16;
const BRANCHES = 4;
/** The items handled between two pauses of a build. */
const SLICE = 1 << 14;
const MOST_GRID_BITS = 7;
/** A cell of the sorting grid that holds more runs than this gets a grid of its own, so that outliers do no harm. */
const CROWDED = 64;

/** For Morton codes: each cell number along an axis, with two zeros between its bits. */
const SPREAD = new Uint32Array(1 << MOST_GRID_BITS).map((_, cell) => parseInt(cell.toString(2), 8));

const startOf = (run: number): number => run >>> RUN_BITS;
const endOf = (run: number): number => startOf(run) + (run & (LONGEST_RUN - 1)) + 1;

export class Bvh {
  constructor(
    readonly runs: Uint32Array,
    private readonly runsPerLeaf: number,
    /** Each level's AABBs, as min x y z and then max, from the leaves up to the root. */
    readonly levels: Float32Array[],
  ) {}

  /** Visits the primitives that a beam may meet. */
  search(primitives: Primitives, beam: Beam, visit: Visit, level = this.levels.length - 1, node = 0): void {
    const { runs, levels } = this;
    if (!beam.meetsBox(levels[level], 6 * node)) return;
    const children = level ? BRANCHES : this.runsPerLeaf;
    const end = Math.min((node + 1) * children, level ? levels[level - 1].length / 6 : runs.length);
    for (let i = node * children; i < end; i++) {
      if (level) this.search(primitives, beam, visit, level - 1, i);
      else beam.sift(primitives, startOf(runs[i]), endOf(runs[i]), visit);
    }
  }
}

type Work<Result = void> = Generator<void, Result>;

function* inSlices(count: number, work: (from: number, to: number) => void, slice = SLICE): Work {
  for (let from = 0; from < count; from += slice) {
    work(from, Math.min(from + slice, count));
    yield;
  }
}

function empty(boxes: Float32Array, at: number): void {
  for (let axis = at; axis < at + 3; axis++) boxes[axis + 3] = -(boxes[axis] = Infinity);
}

/** Grows an AABB to hold some consecutive corners. Comparisons skip NaN, which data sets use for a missing point. */
function include(boxes: Float32Array, at: number, primitives: Primitives, from: number, to: number): void {
  const { points } = primitives;
  for (let axis = 0; axis < 3; axis++) {
    let low = boxes[at + axis];
    let high = boxes[at + axis + 3];
    for (let corner = from; corner < to; corner++) {
      const value = points[3 * primitives.vertexAt(corner) + axis];
      if (value < low && value > -Infinity) low = value;
      if (value > high && value < Infinity) high = value;
    }
    boxes[at + axis] = low;
    boxes[at + axis + 3] = high;
  }
}

/** Builds a BVH of at least one primitive, pausing between slices of the work. */
export function* buildBvh(primitives: Primitives): Work<Bvh> {
  const { cornersEach, count } = primitives;
  const runs = yield* findRuns(primitives);
  const runsPerLeaf = Math.min(Math.ceil((LEAF_SIZE * runs.length) / count), MOST_RUNS_PER_LEAF);
  yield* sortInSpace(primitives, runs);
  let level = yield* encloseGroups(runs.length, runsPerLeaf, (boxes, at, i) =>
    include(boxes, at, primitives, startOf(runs[i]) * cornersEach, endOf(runs[i]) * cornersEach),
  );
  const levels = [level];
  while (level.length > 6) {
    const below = new Primitives(level, 2);
    level = yield* encloseGroups(below.count, BRANCHES, (boxes, at, i) =>
      include(boxes, at, below, 2 * i, 2 * i + 2),
    );
    levels.push(level);
  }
  return new Bvh(runs, runsPerLeaf, levels);
}

/** An AABB for each `size` of `count` items. `add` grows one to hold an item. */
function* encloseGroups(
  count: number,
  size: number,
  add: (boxes: Float32Array, at: number, item: number) => void,
): Work<Float32Array> {
  const boxes = new Float32Array(6 * Math.ceil(count / size));
  const enclose = (from: number, to: number): void => {
    for (let group = from; group < to; group++) {
      empty(boxes, 6 * group);
      for (let i = group * size; i < (group + 1) * size && i < count; i++) add(boxes, 6 * group, i);
    }
  };
  yield* inSlices(boxes.length / 6, enclose, SLICE / LEAF_SIZE);
  return boxes;
}

function* findRuns(primitives: Primitives): Work<Uint32Array> {
  const { points, cornersEach, count } = primitives;
  const gap = (a: number, b: number): number =>
    Math.abs(points[a] - points[b]) +
    Math.abs(points[a + 1] - points[b + 1]) +
    Math.abs(points[a + 2] - points[b + 2]);
  const runs = new Uint32Array(count);
  let last = -1;
  yield* inSlices(count, (from, to) => {
    for (let i = from; i < to; i++) {
      const corner = i * cornersEach;
      const first = 3 * primitives.vertexAt(corner);
      const joins =
        i > 0 &&
        i - startOf(runs[last]) < LONGEST_RUN &&
        gap(first, 3 * primitives.vertexAt(corner - 1)) <=
          RUN_GAP * gap(first, 3 * primitives.vertexAt(corner + cornersEach - 1));
      if (joins) runs[last]++;
      else runs[++last] = i << RUN_BITS;
    }
  });
  return last + 1 < count ? runs.slice(0, last + 1) : runs;
}

/** Sorts runs into Morton order, by a counting sort on the cells of a grid of cubes. */
function* sortInSpace(primitives: Primitives, runs: Uint32Array): Work {
  const { points, cornersEach } = primitives;
  // A run's last vertex stands for it, since all the triangles of a fan have the same first one.
  const cornerOf = (run: number): number => endOf(run) * cornersEach - 1;
  const { length } = runs;
  const box = new Float32Array(6);
  empty(box, 0);
  yield* inSlices(length, (from, to) => {
    for (let i = from; i < to; i++) include(box, 0, primitives, cornerOf(runs[i]), cornerOf(runs[i]) + 1);
  });
  const side = Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
  if (!(side > 0)) return;
  const bits = Math.min(Math.round(Math.log2(length + 8) / 3), MOST_GRID_BITS);
  const scale = (2 ** bits - 0.01) / side;
  const unsorted = new Uint32Array(length);
  const cells = new Uint32Array(length);
  const ends = new Uint32Array(8 ** bits + 1);
  yield* inSlices(length, (from, to) => {
    for (let i = from; i < to; i++) {
      const at = 3 * primitives.vertexAt(cornerOf((unsorted[i] = runs[i])));
      let cell = 0;
      for (let axis = 0; axis < 3; axis++)
        cell |= SPREAD[((points[at + axis] - box[axis]) * scale) | 0] << axis;
      ends[(cells[i] = cell) + 1]++;
    }
  });
  yield* inSlices(8 ** bits, (from, to) => {
    for (let cell = from; cell < to; cell++) ends[cell + 1] += ends[cell];
  });
  yield* inSlices(length, (from, to) => {
    for (let i = from; i < to; i++) runs[ends[cells[i]]++] = unsorted[i];
  });
  const crowds: Uint32Array[] = [];
  yield* inSlices(8 ** bits, (from, to) => {
    for (let cell = from, start = ends[from - 1] ?? 0; cell < to; start = ends[cell++])
      if (ends[cell] - start > CROWDED) crowds.push(runs.subarray(start, ends[cell]));
  });
  for (const crowd of crowds) yield* sortInSpace(primitives, crowd);
}
