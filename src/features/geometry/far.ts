import type { Vector3 } from '../../values/parsers.js';

/** Past this coordinate, a 32-bit float is off by more than 0.0005: half a millimetre, in a survey's metres. */
export const FAR = 2 ** 14;
/** Past this many times its own size from the origin, a thing drawn with 32-bit floats is off by part of a pixel. */
export const FAR_RATIO = 2 ** 12;

/** A point as measured from an anchor. */
export const measuredFrom = (anchor: Vector3 | undefined, point: Vector3): Vector3 =>
  anchor ? (point.map((x, axis) => x - anchor[axis]) as unknown as Vector3) : point;

/** The inverse of `measuredFrom`. */
export const movedBy = (anchor: Vector3 | undefined, point: Vector3): [number, number, number] =>
  point.map((x, axis) => x + (anchor?.[axis] ?? 0)) as [number, number, number];
