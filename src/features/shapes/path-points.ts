import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { checkLimit } from '../../diagnostics/limits.js';
import type { Data } from '../../values/data.js';
import { finite, type Vector3 } from '../../values/parsers.js';
import { wholeCount } from '../geometry/index.js';

const MOST_POINTS = 50_000;

/**
 * The points of `path`, of which repeats count once. Each has `usualSize` numbers, unless the punctuation says
 * otherwise. It is a loop if it ends where it starts, and then that point is listed once.
 */
export function pathPoints(path: Data, usualSize: 2 | 3): { points: Vector3[]; isLoop: boolean } {
  const example = usualSize === 2 ? '0 -.5, .5 0, 0 .5' : '-1 0 0, 0 1 0, 1 0 0';
  const { array, tupleSize = 4 } = path;
  const size = tupleSize < 4 ? tupleSize : array.length === 4 ? 2 : usualSize;
  const count = wholeCount('path', array.length, size, 'numbers');
  checkLimit('points', count, MOST_POINTS);
  const all = Array.from({ length: count }, (_, i): Vector3 => {
    const [x, y, z = 0] = Array.from(array.subarray(i * size, (i + 1) * size), finite);
    return [x, y, z];
  });
  const gap = (a: Vector3, b: Vector3): number => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
  // A loop that a script works out ends only within rounding of its start.
  const rounding = 1e-6 * all.reduce((most, point) => Math.max(most, gap(point, all[0])), 0);
  const points = all.filter((point, i) => !i || gap(point, all[i - 1]) > rounding);
  if (points.length < 2)
    throw new Diagnostic('invalid-value', `expected a path of two or more points, such as "${example}".`);
  const isLoop = points.length > 3 && gap(points[0], points.at(-1)!) <= rounding;
  return { points: isLoop ? points.slice(0, -1) : points, isLoop };
}
