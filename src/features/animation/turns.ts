import { quat } from 'gl-matrix';
import type { Vector3 } from '../../values/parsers.js';

/** A node's fields that turn it. */
export interface Turn {
  rotation: Vector3;
  quaternion?: Readonly<quat>;
}

export const quaternionOf = ({ rotation: [x, y, z], quaternion }: Turn): quat =>
  quaternion ? quat.normalize([], quaternion) : quat.fromEuler([], x, y, z, 'xyz');

/** The quaternions along the shortest way from one turn to another, at an even speed. */
export function slerpBetween(from: Turn, to: Turn): { at(progress: number): quat } {
  const [start, end] = [quaternionOf(from), quaternionOf(to)];
  return { at: (progress) => quat.slerp([], start, end, progress) };
}
