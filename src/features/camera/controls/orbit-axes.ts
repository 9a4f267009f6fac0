import { vec3 } from 'gl-matrix';
import { yawAxes } from '../basis.js';

/** The directions that the camera being steered measures its angles by: its `up`, yaw 0 and yaw 90. */
export const [upward, front, side] = [0, 1, 2].map(() => vec3.create());
const level = vec3.create();

export function setAxes(up: vec3): void {
  if (!vec3.length(vec3.normalize(upward, up))) upward[1] = 1;
  yawAxes(front, side, upward);
}

/** Writes the direction of the eye from the target, and the picture's own up, which is defined even straight above. */
export function turnTo(back: vec3, top: vec3, yaw: number, pitch: number): void {
  mix(level, front, side, yaw);
  mix(back, level, upward, pitch);
  mix(top, upward, level, -pitch);
}

/** Turns `from` towards `to`, which is at a right angle to it. */
function mix(out: vec3, from: vec3, to: vec3, angle: number): void {
  vec3.scaleAndAdd(out, vec3.scale(out, from, Math.cos(angle)), to, Math.sin(angle));
}
