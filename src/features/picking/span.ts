import type { Geometry } from '../geometry/index.js';
import { pickableOf } from './pickable.js';
import type { Primitives } from './primitives.js';

/** Comparisons skip NaN, which marks a missing point. */
function span(primitives: Primitives, x: number, y: number, z: number): [number, number] {
  const { points, count, cornersEach } = primitives;
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < count * cornersEach; i++) {
    const at = 3 * primitives.vertexAt(i);
    const value = x * points[at] + y * points[at + 1] + z * points[at + 2];
    if (value < low && value > -Infinity) low = value;
    if (value > high && value < Infinity) high = value;
  }
  return [low, high];
}

/** The least and the greatest of `(x, y, z) · vertex`, over the vertices that a geometry draws. */
export function spanAlong(geometry: Geometry, x: number, y: number, z: number): [number, number] {
  const { primitives, copies } = pickableOf(geometry);
  // Every instance has every vertex, so the two spans add up.
  const [[low, high], [first, last]] = [span(primitives, x, y, z), copies ? span(copies, x, y, z) : [0, 0]];
  return geometry.glyphs?.span(geometry, x, y, z) ?? [low + first, high + last];
}
