import { vec3 } from 'gl-matrix';

import { clamp, DEGREE } from '../../../support/numbers.js';
import { measuredFrom, movedBy } from '../../geometry/index.js';
import type { Space } from '../../mesh/index.js';
import type { CameraNode, Steering } from '../camera-node.js';
import { CLOSE_UP } from './close-up-chunk.js';
import type { Flight, Vantage } from './flight.js';
import { front, setAxes, side, turnTo, upward } from './orbit-axes.js';
import { PLACING } from './placing-chunk.js';

/** Without limits of its own, a camera comes at most this many times nearer, or goes this many times farther. */
const ZOOM_IN = 20;
const ZOOM_OUT = 3;
/** Degrees for a drag as long as the canvas is high. */
const TURN_PER_HEIGHT = 180;
/** The time constant of the exponential damping, in seconds. */
const DAMPING_TIME = 0.07;
/** Damping stops when the gap left is too small to see: this many degrees, or the equivalent in zoom or pan. */
const AT_REST = 0.01;

/** A departure from the view that the attributes give. `zoom` is the logarithm of a factor of the distance. */
class Departure {
  yaw = 0;
  pitch = 0;
  zoom = 0;
  readonly pan: vec3 = [0, 0, 0];
}

const COMPONENTS = ['yaw', 'pitch', 'zoom'] as const;
type Component = (typeof COMPONENTS)[number];

/** The attributes that send the camera somewhere, whatever the user has done. */
const PLACING_KEYS = ['position', 'yaw', 'pitch', 'distance', 'frame', 'name'];

const offset = vec3.create();

/**
 * Moves a camera around its target. It keeps only how far the user has departed from the camera's own view, so that
 * framing, resizing and animated attributes go on working underneath.
 */
export class Orbit implements Steering {
  readonly shown = new Departure();
  goal = new Departure();
  /** How far each component may depart, as of the last frame. */
  readonly #ranges = { yaw: [-Infinity, Infinity], pitch: [-180, 180], zoom: [-Infinity, Infinity] };
  /** The picture's right and up vectors, each as long as the picture is high at the distance of the target. */
  protected readonly right = vec3.create();
  protected readonly top = vec3.create();
  /** Degrees of spin that wait for the next frame, when the limits are known. */
  #spin = 0;
  #direction = 1;
  byUser = false;
  /** The user has made a move, which the damping has yet to finish. */
  hasInput = false;
  /** The view of the last frame, and the way from an earlier one. */
  #drawn?: Vantage;
  aimed?: Vantage;
  #flight?: Flight;

  lens: CameraNode;
  /** The time constant of the damping, until the view next comes to rest. */
  dampingTime = DAMPING_TIME;

  constructor(readonly camera: CameraNode) {
    this.lens = camera;
  }

  /** Adds listeners of its own, which hear before those of `OrbitInput`. */
  listen?(host: HTMLElement, signal: AbortSignal, onInput: () => void): void;

  /** The pointer has moved left and down, to a place right of and above the middle. All are in heights of the picture. */
  drag(left: number, down: number, _x: number, _y: number): void {
    this.turn(left * TURN_PER_HEIGHT, down * TURN_PER_HEIGHT);
  }

  /** In degrees: the eye goes to its right, and up. */
  turn(yaw: number, pitch: number): void {
    this.#move('yaw', yaw);
    this.#move('pitch', pitch);
  }

  /** Multiplies the distance to the target. Returns false if a limit left no room to move. */
  zoom(factor: number): boolean {
    return Math.abs(this.#move('zoom', Math.log(factor))) > 1e-6;
  }

  /** Moves eye and target to the right and up, in heights of the picture. */
  pan(x: number, y: number): void {
    const { pan } = this.goal;
    vec3.scaleAndAdd(pan, pan, this.right, x);
    vec3.scaleAndAdd(pan, pan, this.top, y);
  }

  /** Turns with no damping. Between two limits of yaw, it swings to and fro. */
  spin(degrees: number): void {
    this.#spin += degrees;
  }

  unspin(): void {
    this.#spin = this.shown.yaw = this.goal.yaw = 0;
    this.#direction = 1;
  }

  /** Heads back to the camera's own view, the short way round. */
  goHome(): void {
    this.goal = new Departure();
    if (this.#ranges.yaw.every(Number.isFinite)) return;
    this.shown.yaw -= 360 * Math.round(this.shown.yaw / 360);
  }

  /** A new `target` keeps the angle and the zoom, so that a camera can follow something while the user looks around. */
  forget(key: string): void {
    if (!PLACING_KEYS.includes(key) && key !== 'target' && key !== 'margin') return;
    const { timing } = this.camera;
    this.#flight =
      timing && this.#drawn && PLACING.module && new PLACING.module.Flight({ ...this.#drawn }, timing);
    this.hasInput = false;
    if (key === 'margin') return;
    for (const departure of [this.shown, this.goal]) {
      vec3.zero(departure.pan);
      if (key !== 'target') for (const component of COMPONENTS) departure[component] = 0;
    }
  }

  /** Moves a flight on to `now`, in seconds, or to its end. Returns whether it has just ended. */
  fly(now: number, skipsToEnd: boolean): boolean {
    if (!this.#flight || !(skipsToEnd || this.#flight.advance(now))) return false;
    this.#flight = undefined;
    return true;
  }

  get isFlying(): boolean {
    return !!this.#flight;
  }

  /** Called after each frame. */
  didDraw(): void {
    this.#drawn = this.aimed;
    this.byUser = this.hasInput;
    this.hasInput &&= !this.isAtRest;
  }

  get isAtRest(): boolean {
    const shown = this.shown;
    const goal = this.goal;
    return (
      COMPONENTS.every((component) => shown[component] === goal[component]) &&
      vec3.exactEquals(shown.pan, goal.pan)
    );
  }

  /** Advances the damping, which moves the shown view towards the goal. */
  settle(seconds: number): void {
    const shown = this.shown;
    const goal = this.goal;
    const gap = Math.max(
      Math.abs(goal.yaw - shown.yaw),
      Math.abs(goal.pitch - shown.pitch),
      Math.abs(goal.zoom - shown.zoom) / DEGREE,
      vec3.distance(goal.pan, shown.pan) / (vec3.length(this.top) || 1) / DEGREE,
    );
    const decay = Math.exp(-seconds / this.dampingTime);
    const left = gap * decay > AT_REST ? decay : 0;
    for (const component of COMPONENTS)
      shown[component] = goal[component] + (shown[component] - goal[component]) * left;
    vec3.lerp(shown.pan, goal.pan, shown.pan, left);
    if (!left) this.dampingTime = DAMPING_TIME;
  }

  prepare(space: Space): CameraNode {
    this.lens = Object.create(this.camera) as CameraNode;
    this.camera.fromFile?.(this.lens, space);
    return this.lens;
  }

  steer(eye: vec3, target: vec3, up: vec3, space: Space): void {
    const { camera, lens } = this;
    setAxes(up);

    vec3.subtract(offset, eye, target);
    if (!vec3.length(offset)) {
      offset[2] = 1;
      target[2] -= 1;
    }
    const length = vec3.length(offset);

    const x = vec3.dot(offset, side);
    const z = vec3.dot(offset, front);
    const across = Math.hypot(x, z);
    const ownPitch = camera.pitch ?? Math.atan2(vec3.dot(offset, upward), across) / DEGREE;
    const ownDistance = camera.distance ?? length;
    let ownYaw = camera.yaw ?? (across > 1e-6 * length ? Math.atan2(x, z) / DEGREE : 0);
    const { minYaw = -Infinity, maxYaw = Infinity } = camera;
    if (Number.isFinite(minYaw + maxYaw)) ownYaw += 360 * Math.round(((minYaw + maxYaw) / 2 - ownYaw) / 360);

    this.setRange('yaw', ownYaw, minYaw, maxYaw);
    this.setRange('pitch', ownPitch, camera.minPitch, camera.maxPitch);
    if (this.#spin) this.#applySpin();
    const yaw = (ownYaw + this.limited('yaw')) * DEGREE;
    const pitch = (ownPitch + this.limited('pitch')) * DEGREE;

    turnTo(offset, up, yaw, pitch);
    const distance = this.depart(target, ownDistance, space, ownYaw, ownPitch);
    const { anchor } = space.root;
    const aimed = (this.aimed = {
      target: movedBy(anchor, [target[0], target[1], target[2]]),
      yaw,
      pitch,
      distance,
      up: [upward[0], upward[1], upward[2]],
      widening: lens.fov / camera.fov,
    } satisfies Vantage);
    if (this.#flight) {
      this.#flight.blend(aimed, Number.isFinite(minYaw + maxYaw));
      vec3.copy(target, measuredFrom(anchor, aimed.target));
      lens.fov = clamp(aimed.widening * camera.fov, 0.001, 179);
      setAxes((lens.up = aimed.up));
      turnTo(offset, up, aimed.yaw, aimed.pitch);
    }
    this.standAt(eye, target, offset, aimed.distance);
    vec3.scale(this.top, up, 2 * aimed.distance * Math.tan((lens.fov * DEGREE) / 2));
    vec3.cross(this.right, this.top, offset);
  }

  /** Applies the pan and the zoom: moves `target` to the point that the view turns about, and returns the distance. */
  protected depart(
    target: vec3,
    ownDistance: number,
    space: Space,
    _ownYaw: number,
    _ownPitch: number,
  ): number {
    const { lens } = this;
    vec3.add(target, target, this.shown.pan);
    let { minDistance, maxDistance } = lens;
    if (!minDistance) {
      minDistance = Math.min(ownDistance, maxDistance ?? Infinity) / ZOOM_IN;
      if (this.goal.zoom < 0 && CLOSE_UP.module) {
        const share = Math.exp(this.limited('zoom'));
        const nearest = CLOSE_UP.module.nearestDistance(
          space,
          lens,
          target,
          offset,
          ownDistance,
          share,
          minDistance,
        );
        minDistance = Math.min(nearest, ZOOM_IN * minDistance);
      }
    }
    const usual = Math.max(ownDistance, minDistance);
    maxDistance ??= clamp(lens.far ?? Infinity, usual, ZOOM_OUT * usual);
    this.setRange('zoom', Math.log(ownDistance), Math.log(minDistance), Math.log(maxDistance));
    return ownDistance * Math.exp(this.limited('zoom'));
  }

  /** Writes the eye and the target, given the point that the view turns about in `target`. */
  protected standAt(eye: vec3, target: vec3, back: vec3, distance: number): void {
    vec3.scaleAndAdd(eye, target, back, distance);
  }

  /** Moves the goal within its limits, and returns how far it moved. */
  #move(component: Component, amount: number): number {
    const [min, max] = this.#ranges[component];
    const from = clamp(this.goal[component], min, max);
    this.shown[component] = this.limited(component);
    this.goal[component] = clamp(from + amount, min, max);
    return this.goal[component] - from;
  }

  #applySpin(): void {
    const [min, max] = this.#ranges.yaw;
    // A whole swing there and back changes nothing, so at most two limits are met.
    let left = max > min ? (this.#spin * this.#direction) % (2 * (max - min)) : 0;
    this.#spin = 0;
    for (;;) {
      const moved = this.#move('yaw', left);
      this.shown.yaw += moved;
      left = moved - left;
      if (Math.abs(left) < 1e-6) return;
      this.#direction *= -1;
    }
  }

  protected setRange(component: Component, own: number, min: number, max: number): void {
    const range = this.#ranges[component];
    range[0] = min - own;
    range[1] = max - own;
  }

  /** The shown departure, clamped. The stored value is left alone, so that lifting a limit restores the view. */
  protected limited(component: Component): number {
    const range = this.#ranges[component];
    return clamp(this.shown[component], range[0], range[1]);
  }
}
