import { vec3 } from 'gl-matrix';
import { clamp, DEGREE } from '../../../support/numbers.js';
import type { Space } from '../../mesh/index.js';
import { turnTo } from './orbit-axes.js';
import { Orbit } from './orbit.js';

/** The limits of the field of view in degrees, unless the camera's own is outside them. */
const NARROWEST = 10;
const WIDEST = 100;
/** With a field of view narrower than this, a key turns the view less in proportion. */
const FULL_TURN_FOV = 45;
/** Keeps the turn finite for a pointer that passes over a pole. */
const LEAST_AHEAD = 0.1;

const back = vec3.create();
const top = vec3.create();

const slopeOf = (fov: number): number => Math.tan((fov * DEGREE) / 2);

/** Turns the view about the eye, and zooms the lens. `zoom` is the logarithm of a factor of the picture's height. */
export class Look extends Orbit {
  #ownPitch = 0;

  /** Keeps what is under the pointer under it. */
  override drag(left: number, down: number, x: number, y: number): void {
    // The pointer's lines of sight, as slopes from the view's own.
    const [x0, y0, x1, y1] = [x + left, y + down, x, y].map((value) => 2 * value * slopeOf(this.lens.fov));
    const { minPitch, maxPitch } = this.lens;
    const tilt = -clamp(this.#ownPitch + this.goal.pitch, minPitch, maxPitch) * DEGREE;
    const rise = (y0 * Math.cos(tilt) + Math.sin(tilt)) / Math.hypot(x0, y0, 1);
    const exact = Math.asin(clamp((rise * Math.hypot(x1, y1, 1)) / Math.hypot(y1, 1), -1, 1)) - Math.atan(y1);
    // Past a pole the same height is reached by tilting the other way, and near one the exact tilt runs away.
    const isPastPole = Math.cos(tilt) - y0 * Math.sin(tilt) < LEAST_AHEAD;
    const most = 2 * Math.hypot(x1 - x0, y1 - y0);
    const change = isPastPole ? Math.atan(y0) - Math.atan(y1) : clamp(exact - tilt, -most, most);
    const bearing = (across: number, up: number, angle: number): number =>
      Math.atan2(across, Math.max(Math.cos(angle) - up * Math.sin(angle), LEAST_AHEAD));
    super.turn((bearing(x1, y1, tilt + change) - bearing(x0, y0, tilt)) / DEGREE, -change / DEGREE);
  }

  /** In degrees: the view turns to the right, and up. */
  override turn(yaw: number, pitch: number): void {
    const share = Math.min(this.lens.fov / FULL_TURN_FOV, 1);
    super.turn(-yaw * share, -pitch * share);
  }

  override pan(_x: number, _y: number): void {
    // The eye of a panorama stays where it is.
  }

  override forget(key: string): void {
    super.forget(key);
    if (key === 'fov') this.shown.zoom = this.goal.zoom = 0;
  }

  protected override depart(
    target: vec3,
    distance: number,
    _space: Space,
    ownYaw: number,
    ownPitch: number,
  ): number {
    const { lens } = this;
    const [own, least, most] = [lens.fov, Math.min(lens.fov, NARROWEST), Math.max(lens.fov, WIDEST)].map(
      (fov) => Math.log(slopeOf(fov)),
    );
    this.setRange('zoom', own, least, most);
    const zoom = this.limited('zoom');
    if (zoom) lens.fov = (2 * Math.atan(Math.exp(own + zoom))) / DEGREE;
    this.#ownPitch = ownPitch;
    turnTo(back, top, ownYaw * DEGREE, ownPitch * DEGREE);
    vec3.scaleAndAdd(target, target, back, distance);
    return distance;
  }

  protected override standAt(eye: vec3, target: vec3, behind: vec3, distance: number): void {
    vec3.scaleAndAdd(target, vec3.copy(eye, target), behind, -distance);
  }
}
