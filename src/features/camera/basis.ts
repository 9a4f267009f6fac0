import { vec3 } from 'gl-matrix';

/**
 * Writes the directions of yaw 0 and yaw 90 about `up`, which has length 1. Yaw counts from +z or, where that is up,
 * from -y. Both agree with how a view straight along `up` is rolled.
 */
export function yawAxes(front: vec3, side: vec3, up: vec3): void {
  if (Math.abs(up[2]) > 1 - 1e-6) vec3.set(front, 0, -Math.sign(up[2]), 0);
  else vec3.normalize(front, vec3.scaleAndAdd(front, [0, 0, 1], up, -up[2]));
  vec3.cross(side, up, front);
}
