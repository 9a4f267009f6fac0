import type { CanvasSession, RayPointer, SceneTools } from '../../entries/extend.js';
import { MOST_BEAMS } from './glsl/eye.js';
import { along, distance, forwardOf, matrixOf, positionOf, transformed, type Vector } from './matrices.js';
import type { Placement } from './placement.js';
import type { Room } from './room.js';
import type { XrFrame, XrInputEvent, XrInputSource, XrSession, XrSpace } from './webxr.js';

/** How far the tip of a ray, one metre out, may wander before a press is a gesture and no longer a click. */
const SLOP = 0.05;
/** The length of a beam that hits nothing, in metres. */
const IDLE_LENGTH = 1.5;

interface Ray {
  pointer: RayPointer;
  /** In the room. Unset while the device has lost track of it. */
  pose?: DOMMatrix;
  /** What gestures measure: the pose, or for a finger its pose relative to the screen. */
  grip?: DOMMatrix;
  /** While it is pressed, unless the page has taken the press: the grip that a gesture last followed. */
  held?: DOMMatrix;
  isGesture?: boolean;
  /** A press that ends with no `select` was cancelled. */
  hasSelected?: boolean;
}

const tipOf = (pose: DOMMatrix): Vector => along(positionOf(pose), forwardOf(pose), 1);

/** Makes pointers of a session's controllers, hands and fingers, and in a room also gestures. */
export class Rays {
  readonly #rays = new Map<XrInputSource, Ray>();

  constructor(
    private readonly host: CanvasSession,
    private readonly tools: SceneTools,
    private readonly spaces: { room: XrSpace; viewer: XrSpace },
    private readonly placement: Placement,
    private readonly room: Room | undefined,
  ) {}

  listen(session: XrSession, signal: AbortSignal): void {
    const on = (type: string, listener: (ray: Ray) => unknown): void =>
      session.addEventListener(
        type,
        (event) => listener(this.#aim((event as XrInputEvent).inputSource, (event as XrInputEvent).frame)),
        { signal },
      );
    on('selectstart', (ray) => (ray.held = ray.pointer.press() ? ray.grip : undefined));
    on('select', (ray) => (ray.hasSelected = true));
    on('selectend', (ray) => {
      const { pointer, pose, held, hasSelected, isGesture } = ray;
      Object.assign(ray, { held: undefined, hasSelected: false, isGesture: false });
      if (!hasSelected) return pointer.leave();
      if (held && pose && !isGesture && !pointer.hit) this.room?.moveTo(pose);
      pointer.release(!isGesture);
    });
    signal.addEventListener('abort', () => this.#rays.forEach(({ pointer }) => pointer.leave()));
  }

  update(frame: XrFrame, sources: XrInputSource[]): void {
    for (const [source, { pointer }] of this.#rays)
      if (!sources.includes(source) && this.#rays.delete(source)) pointer.leave();
    const pressed = sources
      .map((source) => this.#aim(source, frame))
      .filter(({ held, grip }) => held && grip);
    if (!this.room) return;
    for (const ray of pressed)
      ray.isGesture ||= pressed.length > 1 || distance(tipOf(ray.held!), tipOf(ray.grip!)) > SLOP;
    if (!pressed[0]?.isGesture) return;
    const [before, after] = [pressed.map(({ held }) => held!), pressed.map(({ grip }) => grip!)];
    if (pressed.length > 1) this.room.pinch(before.map(tipOf), after.map(tipOf));
    else this.room.turn(before[0], after[0]);
    for (const ray of pressed) ray.held = ray.grip;
  }

  /** For each beam: x y z and 1 for its start, then x y z and whether it hits for its end, in the space of an eye. */
  beams(eye: DOMMatrix): Float32Array {
    const toEye = eye.inverse();
    const toRoom = this.placement.toWorld.invertSelf();
    const numbers = [...this.#rays].flatMap(([{ targetRayMode }, { pose, pointer }]) => {
      if (!pose || targetRayMode !== 'tracked-pointer') return [];
      const start = positionOf(pose);
      const end = pointer.hit
        ? transformed(toRoom, pointer.hit.point)
        : along(start, forwardOf(pose), IDLE_LENGTH);
      return [...transformed(toEye, start), 1, ...transformed(toEye, end), +!!pointer.hit];
    });
    return new Float32Array(8 * MOST_BEAMS).map((_, i) => numbers[i] ?? 0);
  }

  #aim(source: XrInputSource, frame: XrFrame): Ray {
    const isFinger = source.targetRayMode === 'screen';
    const ray = this.#rays.get(source) ?? {
      pointer: new this.tools.RayPointer(this.host, isFinger ? 'touch' : 'xr'),
    };
    const poseIn = (space: XrSpace): DOMMatrix | undefined => {
      const pose = frame.getPose(source.targetRaySpace, space);
      return pose ? matrixOf(pose) : undefined;
    };
    this.#rays.set(source, ray);
    ray.pose = poseIn(this.spaces.room);
    ray.grip = isFinger ? poseIn(this.spaces.viewer) : ray.pose;
    if (ray.pose) ray.pointer.aim(this.placement.toWorld.multiplySelf(ray.pose).toFloat64Array());
    else ray.pointer.leave();
    return ray;
  }
}
