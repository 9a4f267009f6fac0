// Lays out a grid of heights, or finds the grid that a buffer's points lie on.

import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { Vector2 } from '../../../values/parsers.js';
import { fieldReader, type BufferField } from '../../geometry/index.js';
import { checkVertices } from '../shape-input.js';
import { columnsOfList, type Grid } from './grid.js';
import type { Lattice } from './lattice.js';

/** With `size` the grid is centred on the origin. Without, x and z are a file's own, or the column and the row. */
export function latticeOfGrid(grid: Grid, size?: Vector2, segments?: number): Lattice {
  const { heights } = grid;
  const columns = grid.columns ?? columnsOfList(heights.length, size, segments);
  const rows = heights.length / columns;
  const [xs, zs] = [columns, rows].map((length, axis) => {
    const own = (axis ? grid.zs : grid.xs) ?? Array.from({ length }, (_, i) => i);
    return size ? own.map((at) => ((at - own[0]) / (own[length - 1] - own[0]) - 0.5) * size[axis]) : own;
  });
  const points = new Float64Array(3 * heights.length);
  const vertices = new Int32Array(heights.length);
  for (let at = 0; at < heights.length; at++) {
    points[3 * at] = xs[at % columns];
    points[3 * at + 1] = heights[at];
    points[3 * at + 2] = zs[Math.floor(at / columns)];
    vertices[at] = isNaN(heights[at]) ? -1 : at;
  }
  const isMirrored = xs[1] < xs[0] !== zs[1] < zs[0];
  return { columns, rows, points, vertices, isPlain: !vertices.includes(-1), isMirrored };
}

/** Scattered points would leave all but a few places of their grid empty. */
const MOST_PLACES_FOR_A_POINT = 8;

/** The axes that a grid may run along: a floor first, and then the two walls. */
const PLANES = [
  [0, 2],
  [0, 1],
  [2, 1],
];

/** Each distinct coordinate along an axis, and its rank. */
function ranksAlong(points: Float64Array, axis: number): Map<number, number> {
  const distinct = new Set<number>();
  for (let at = axis; at < points.length; at += 3) if (isFinite(points[at])) distinct.add(points[at]);
  return new Map(Array.from(Float64Array.from(distinct).sort(), (value, rank) => [value, rank]));
}

/** The points may come in any order, and some may be missing. Throws if they are on no grid. */
export function latticeOfPoints(position: BufferField): Lattice {
  const { count, read } = fieldReader(position);
  checkVertices(count);
  const { size } = position.field;
  const points = new Float64Array(3 * count).map((_, i) => (i % 3 < size ? read((i / 3) | 0, i % 3) : 0));
  const ranks = [0, 1, 2].map((axis) => ranksAlong(points, axis));
  // Heights that take few values lie on a grid too, but on a larger and emptier one.
  const placesIn = ([across, down]: number[]): number => ranks[across].size * ranks[down].size;
  for (const plane of [...PLANES].sort((a, b) => placesIn(a) - placesIn(b))) {
    const [across, down] = plane;
    const [columns, rows] = [ranks[across].size, ranks[down].size];
    if (columns < 2 || rows < 2 || columns * rows > MOST_PLACES_FOR_A_POINT * count) continue;
    const vertices = new Int32Array(columns * rows).fill(-1);
    let vertex = 0;
    for (; vertex < count; vertex++) {
      const at = 3 * vertex;
      if (!isFinite(points[at] + points[at + 1] + points[at + 2])) continue;
      const place = ranks[down].get(points[at + down])! * columns + ranks[across].get(points[at + across])!;
      if (vertices[place] >= 0) break;
      vertices[place] = vertex;
    }
    if (vertex === count) return { columns, rows, points, vertices, isPlain: false, isMirrored: false };
  }
  throw new Diagnostic(
    'invalid-value',
    `its ${count} points do not lie on a grid, with at most one at each place. To show scattered points, use mode="points".`,
  );
}
