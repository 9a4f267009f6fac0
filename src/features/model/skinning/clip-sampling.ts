import { quat } from 'gl-matrix';
import type { ModelChannel } from '../model.js';

const from = quat.create();
const to = quat.create();

/** The last keyframe at or before a time, or else the first. */
function keyAt(times: Float32Array, time: number): number {
  let low = 0;
  for (let high = times.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Writes the value a `share` of the way from `a` to `b`: a lerp, or for rotations a shortest-path slerp. */
export function mixValues(
  out: Float32Array,
  at: number,
  size: number,
  isRotation: boolean,
  a: Float32Array,
  aAt: number,
  b: Float32Array,
  bAt: number,
  share: number,
): void {
  if (!isRotation) {
    for (let i = 0; i < size; i++) out[at + i] = a[aAt + i] + share * (b[bAt + i] - a[aAt + i]);
    return;
  }
  for (let i = 0; i < 4; i++) {
    from[i] = a[aAt + i];
    to[i] = b[bAt + i];
  }
  quat.slerp(from, from, to, share);
  for (let i = 0; i < 4; i++) out[at + i] = from[i];
}

/** How many numbers a channel's value has. */
export const sizeOf = ({ times, values, interpolation }: ModelChannel): number =>
  values.length / times.length / (interpolation === 'CUBICSPLINE' ? 3 : 1);

/** Writes a channel's value at a time, clamped to its first and last keyframes. */
export function sampleChannel(out: Float32Array, at: number, channel: ModelChannel, time: number): void {
  const { times, values, interpolation, path } = channel;
  const key = keyAt(times, time);
  const next = Math.min(key + 1, times.length - 1);
  const span = times[next] - times[key];
  const t = span > 0 && interpolation !== 'STEP' ? Math.max(0, time - times[key]) / span : 0;
  const stride = values.length / times.length;
  if (interpolation !== 'CUBICSPLINE')
    return mixValues(out, at, stride, path === 'rotation', values, key * stride, values, next * stride, t);
  const size = stride / 3;
  const arrived = t * t * (3 - 2 * t);
  for (let i = 0, a = key * stride, b = next * stride; i < size; i++, a++, b++) {
    const tangents = (1 - t) * values[a + 2 * size] - t * values[b];
    out[at + i] =
      (1 - arrived) * values[a + size] + arrived * values[b + size] + span * t * (1 - t) * tangents;
  }
}
