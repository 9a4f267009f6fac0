import { vec3 } from 'gl-matrix';
import { clamp } from '../../../support/numbers.js';
import { CLICK_SLOP, type Hit } from '../../picking/index.js';
import type { Vantage } from './flight.js';
import { setAxes, turnTo } from './orbit-axes.js';

/** A second tap within this many milliseconds and CSS pixels makes a double-tap. */
const TAP_TIME = 350;
const TAP_SPREAD = 30;
/** Milliseconds that a double-tap waits for the browser's `dblclick`, which a page may cancel. Not all browsers send one. */
const DBLCLICK_WAIT = 100;
/** The view goes farther than in one step of a drag, and so is damped for longer. In seconds. */
const DAMPING_TIME = 0.14;

/** What this needs of an `OrbitInput` and its `Orbit`, which load this chunk. */
interface Input {
  readonly host: HTMLElement;
  readonly signal: AbortSignal;
  readonly orbit: {
    readonly camera: { controls: unknown };
    readonly shown: { zoom: number; pan: vec3 };
    readonly goal: { zoom: number; pan: vec3 };
    readonly aimed?: Vantage;
    readonly isFlying: boolean;
    dampingTime: number;
    zoom(factor: number): boolean;
  };
  isOnPicture(event: Event): boolean;
  onInput(): void;
}

const isNear = (a: PointerEvent | undefined, b: PointerEvent, pixels: number): boolean =>
  !!a &&
  b.timeStamp - a.timeStamp < TAP_TIME &&
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) < pixels;

/** Takes an orbit closer to the surface under a double-click or a double-tap, or back from one on the background. */
export class DoubleClicks {
  #timer?: number;

  constructor(private readonly input: Input) {
    let press: PointerEvent | undefined;
    let tap: PointerEvent | undefined;
    const hear = (event: PointerEvent): void => {
      if (event.type === 'pointerdown') {
        press =
          event.pointerType === 'touch' && event.isPrimary && input.isOnPicture(event) ? event : undefined;
      } else if (!isNear(press, event, CLICK_SLOP.finger) || press!.defaultPrevented) {
        tap = undefined;
      } else if (isNear(tap, press!, TAP_SPREAD)) {
        tap = undefined;
        this.hear(event, DBLCLICK_WAIT);
      } else {
        tap = event;
      }
    };
    for (const type of ['pointerdown', 'pointerup'] as const)
      input.host.addEventListener(type, hear, { capture: true, signal: input.signal });
  }

  /** Acts once the page's listeners have had the event. An event on a mesh carries its hit. */
  hear(event: MouseEvent & Partial<Hit>, wait = 0): void {
    const view = this.input.host.ownerDocument.defaultView!;
    view.clearTimeout(this.#timer);
    this.#timer = view.setTimeout(() => event.defaultPrevented || this.#focus(event), wait);
  }

  #focus({ point, element }: Partial<Hit>): void {
    const { orbit, signal } = this.input;
    const { goal, shown, aimed } = orbit;
    if (signal.aborted || orbit.camera.controls !== true || orbit.isFlying || !aimed) return;
    if (point && (element!.node as { shape?: string }).shape !== 'screen') {
      const [way, back] = [vec3.subtract([], point, aimed.target), vec3.create()];
      vec3.add(goal.pan, shown.pan, way);
      setAxes(aimed.up);
      turnTo(back, [], aimed.yaw, aimed.pitch);
      // To half the point's depth, unless that is farther than the target is now.
      orbit.zoom(clamp((1 - vec3.dot(way, back) / aimed.distance) / 2, 0.05, 0.9));
    } else {
      vec3.zero(goal.pan);
      goal.zoom = 0;
    }
    orbit.dampingTime = DAMPING_TIME;
    this.input.onInput();
  }
}
