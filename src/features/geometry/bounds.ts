import type { Data } from '../../values/data.js';
import type { Bounds } from './geometry.js';
import type { TableStream } from './table-info.js';
import { readPoints } from './triangles.js';

type Triple = [number, number, number];

export function boundPoints(points: Float32Array): Bounds | undefined {
  const min: Triple = [0, 0, 0];
  const max: Triple = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    // Comparisons skip NaN, which data sets use for a missing point.
    for (let i = axis; i < points.length; i += 3) {
      const value = points[i];
      if (value < low && value > -Infinity) low = value;
      if (value > high && value < Infinity) high = value;
    }
    if (low > high) return undefined;
    min[axis] = low;
    max[axis] = high;
  }
  const center = min.map((low, axis) => (low + max[axis]) / 2) as Triple;
  return { min, max, center, radius: radiusAround(center, points) };
}

export function radiusAround([x, y, z]: Bounds['center'], points: Float32Array): number {
  let farthest = 0;
  for (let i = 0; i < points.length; i += 3) {
    const squared = (points[i] - x) ** 2 + (points[i + 1] - y) ** 2 + (points[i + 2] - z) ** 2;
    if (squared > farthest && squared < Infinity) farthest = squared;
  }
  return Math.sqrt(farthest);
}

/** The points, with NaN for any that no index refers to. */
export function usedPoints(points: Float32Array, indices: Data): Float32Array {
  const isUsed = indices.derive(`used ${points.length}`, (array) => {
    const marks = new Uint8Array(points.length / 3);
    for (let i = 0; i < array.length; i++) marks[array[i]] = 1;
    return marks;
  }).array;
  return isUsed.includes(0) ? points.map((value, i) => (isUsed[(i / 3) | 0] ? value : NaN)) : points;
}

/** The AABB and bounding sphere of the vertices that are drawn, grown to cover every `offset`. */
export function measureBounds(
  position: TableStream,
  offset?: TableStream,
  indices?: Data,
): Bounds | undefined {
  const own = indices
    ? boundPoints(usedPoints(readPoints(position), indices))
    : (position.bounds ?? boundPoints(readPoints(position)));
  const spread = offset && measureBounds(offset);
  if (!own || !spread) return own;
  const sum = (part: 'min' | 'max' | 'center'): Triple =>
    own[part].map((value, axis) => value + spread[part][axis]) as Triple;
  return { min: sum('min'), max: sum('max'), center: sum('center'), radius: own.radius + spread.radius };
}
