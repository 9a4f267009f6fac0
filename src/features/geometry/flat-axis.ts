import type { Geometry } from './geometry.js';

/** The axis along which a geometry has no thickness, or -1. */
export function flatAxis({ bounds }: Geometry): number {
  const { min, max } = bounds ?? {};
  return !min || !max ? -1 : min[2] === max[2] ? 2 : min[1] === max[1] ? 1 : min[0] === max[0] ? 0 : -1;
}
