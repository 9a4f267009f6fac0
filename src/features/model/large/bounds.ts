import type { NumberArray } from '../../../values/data.js';
import { boundPoints, radiusAround, type Bounds } from '../../geometry/index.js';
import { inSteps, type Pausing } from '../formats/reading.js';

/** The bounds of the points that `indices` refer to, or else of all. */
export async function boundInSteps(
  points: Float32Array,
  indices: NumberArray | undefined,
  reading: Pausing,
): Promise<Bounds | undefined> {
  const isUsed = indices && new Uint8Array(points.length / 3);
  // Many primitives may each use a small part of one list of vertices.
  let [first, last] = indices ? [Infinity, -1] : [0, points.length / 3 - 1];
  if (isUsed)
    await inSteps(reading, indices.length, (start, end) => {
      for (let at = start; at < end; at++) {
        const vertex = indices[at];
        isUsed[vertex] = 1;
        if (vertex < first) first = vertex;
        if (vertex > last) last = vertex;
      }
    });
  const forEachRange = (visit: (used: Float32Array) => void): Promise<void> =>
    inSteps(reading, last + 1 - first, (start, end) => {
      const range = points.subarray(3 * (first + start), 3 * (first + end));
      const marks = isUsed?.subarray(first + start, first + end);
      visit(marks?.includes(0) ? range.map((value, at) => (marks[(at / 3) | 0] ? value : NaN)) : range);
    });

  const parts: Bounds[] = [];
  await forEachRange((used) => parts.push(...[boundPoints(used) ?? []].flat()));
  if (parts.length < 2) return parts[0];
  const box = boundPoints(Float32Array.from(parts.flatMap(({ min, max }) => [...min, ...max])))!;
  let radius = 0;
  await forEachRange((used) => (radius = Math.max(radius, radiusAround(box.center, used))));
  return { ...box, radius };
}
