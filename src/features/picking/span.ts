import { usedPoints, type Geometry } from '../geometry/index.js';
import { pickableOf } from './pickable.js';
import { Primitives } from './primitives.js';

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
  const { glyphs, indices, vertexCount } = geometry;
  if (glyphs) return glyphs.span(geometry, x, y, z);
  const { primitives, copies } = pickableOf(geometry);
  // Most surfaces name each vertex six times, but a part of a model may name only a few of those that it shares.
  const isRepetitive = indices && indices.array.length > 2 * vertexCount;
  const own = isRepetitive ? new Primitives(usedPoints(primitives.points, indices), 1) : primitives;
  const [low, high] = span(own, x, y, z);
  // Every instance has every vertex, so the two spans add up.
  const [first, last] = copies ? span(copies, x, y, z) : [0, 0];
  return [low + first, high + last];
}
