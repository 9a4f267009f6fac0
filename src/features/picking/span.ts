import { usedPoints, type Geometry } from '../geometry/index.js';
import { pickableOf } from './pickable.js';

/** Comparisons skip NaN, which marks a missing point. */
function span(points: Float32Array, x: number, y: number, z: number): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; at < points.length; at += 3) {
    const value = x * points[at] + y * points[at + 1] + z * points[at + 2];
    if (value < low && value > -Infinity) low = value;
    if (value > high && value < Infinity) high = value;
  }
  return [low, high];
}

/** The least and the greatest of `(x, y, z) · vertex`, over the vertices that a geometry draws. */
export function spanAlong(geometry: Geometry, x: number, y: number, z: number): [number, number] {
  const { glyphs, indices } = geometry;
  if (glyphs) return glyphs.span(geometry, x, y, z);
  const { primitives, copies } = pickableOf(geometry);
  const [low, high] = span(indices ? usedPoints(primitives.points, indices) : primitives.points, x, y, z);
  // Every instance has every vertex, so the two spans add up.
  const [first, last] = copies ? span(copies.points, x, y, z) : [0, 0];
  return [low + first, high + last];
}
