// Finds what a capture is of. Training leaves clear splats, and strays far out, which must not decide its bounds.

import { ALPHA, deviationOf, largestScale, RECORD_WORDS, type Records } from './record.js';

export interface Subject {
  /** x y z of a sample of its splats, and of the six points where it reaches farthest along the axes. */
  points: Float32Array;
  center: number[];
  radius: number;
}

const SAMPLES = 4096;
/** The ends are sought among this many splats. */
const SEARCHED = 1 << 17;
/** A tenth of full opacity, as stored. */
const FAINT = 6553;
/** The subject reaches at most this many times as far as three quarters of the splats do. */
const FARTHEST = 4;
/** Among the outermost splats, a step outwards by this ratio ends the subject. */
const GAP = 1.2;
const OUTERMOST = 0.05;

const median = (values: number[]): number => Float32Array.from(values).sort()[values.length >> 1];

/** The first words of some records that can be seen, and the least alpha among those. */
function sample({ shorts, shown }: Records): [records: number[], least: number] {
  const count = Math.min(shown, SAMPLES);
  // The golden ratio keeps the sample out of step with any pattern in the file.
  const records = Array.from(
    { length: count },
    (_, i) => RECORD_WORDS * Math.floor(((i + ((i * 0.618034) % 1) * +(shown > count)) * shown) / count),
  );
  for (const least of [FAINT, 1]) {
    const seen = records.filter((at) => shorts[2 * at + ALPHA] >= least);
    if (seen.length) return [seen, least];
  }
  return [records, 0];
}

/** How far the subject reaches, from the sorted distances of a sample. */
function reachOf(distances: Float64Array): number {
  const { length } = distances;
  const most = FARTHEST * distances[Math.floor(0.75 * length)];
  let last = 0;
  while (
    distances[last + 1] <= most &&
    (last < (1 - OUTERMOST) * length - 1 || distances[last + 1] <= GAP * distances[last])
  )
    last++;
  return GAP * distances[last];
}

export function findSubject(records: Records): Subject {
  const { floats, shorts, shown } = records;
  const [seen, least] = sample(records);
  const [x, y, z] = [0, 1, 2].map((axis) => median(seen.map((at) => floats[at + axis])));
  const squaredDistance = (at: number): number =>
    (floats[at] - x) ** 2 + (floats[at + 1] - y) ** 2 + (floats[at + 2] - z) ** 2;
  const reach = reachOf(Float64Array.from(seen, (at) => Math.sqrt(squaredDistance(at))).sort());
  const isInside = (at: number): boolean => squaredDistance(at) <= reach * reach;
  const inside = seen.filter(isInside);

  // The lowest and the highest along each axis.
  const ends = new Int32Array(6).fill(inside[0]);
  const step = RECORD_WORDS * Math.ceil(shown / SEARCHED);
  for (let at = 0; at < RECORD_WORDS * shown; at += step) {
    if (shorts[2 * at + ALPHA] < least || !isInside(at)) continue;
    for (let axis = 0; axis < 3; axis++) {
      if (floats[at + axis] < floats[ends[axis] + axis]) ends[axis] = at;
      if (floats[at + axis] > floats[ends[axis + 3] + axis]) ends[axis + 3] = at;
    }
  }
  const rim = 2 * deviationOf(median(inside.map((at) => largestScale(shorts, at))));
  const points = Float32Array.from(
    [...ends, ...inside].flatMap((at) => [floats[at], floats[at + 1], floats[at + 2]]),
  );
  for (let end = 0; end < 6; end++) points[3 * end + (end % 3)] += end < 3 ? -rim : rim;
  return { points, center: [x, y, z], radius: reach + rim };
}
