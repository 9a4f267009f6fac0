import type { Vector3 } from '../../values/parsers.js';
import { FAR, FAR_RATIO } from './far.js';
import type { Bounds } from './geometry.js';

/** Whether a coordinate needs more digits than a 32-bit float has, for something of this size to be drawn there. */
const isFar = (coordinate: number, size: number): boolean =>
  Math.abs(coordinate) > Math.min(FAR_RATIO * size, Math.max(FAR, 16 * size));

/**
 * The point to measure from, for something of this size around `center`, or none if the origin will do. An axis that
 * needs no help keeps its numbers, so a shader can still colour a survey by height.
 */
export function farOrigin(center: Vector3, size: number): Vector3 | undefined {
  const origin = center.map((x) => (isFar(x, size) ? x : 0));
  return origin.some(Boolean) ? (origin as unknown as Vector3) : undefined;
}

/** Whether 32-bit floats are too coarse along one axis of some bounds, when that axis is stretched to fill the picture. */
export const isFarForItsSpan = ({ center, min, max }: Bounds, axis: number): boolean =>
  Math.abs(center[axis]) > (FAR_RATIO / 4) * (max[axis] - min[axis]);

/** Like `farOrigin`, for bounds whose every axis is stretched to fill the picture. */
export function stretchedOrigin(bounds: Bounds): Vector3 | undefined {
  const origin = bounds.center.map((x, axis) => (isFarForItsSpan(bounds, axis) ? x : 0));
  return origin.some(Boolean) ? (origin as unknown as Vector3) : undefined;
}

const MOST_SAMPLES = 255;

/** The per-axis median of x y z points, and their largest interquartile range. Both ignore a few outliers. */
export function typicalPlace(points: ArrayLike<number>): [center: Vector3, size: number] {
  const step = 3 * Math.ceil(points.length / 3 / MOST_SAMPLES);
  let size = 0;
  const [x, y, z] = [0, 1, 2].map((axis) => {
    const samples: number[] = [];
    for (let at = axis; at < points.length; at += step) if (isFinite(points[at])) samples.push(points[at]);
    samples.sort((a, b) => a - b);
    const quartile = (which: number): number => samples[Math.round((which * (samples.length - 1)) / 4)] ?? 0;
    size = Math.max(size, quartile(3) - quartile(1));
    return quartile(2);
  });
  return [[x, y, z], size];
}
