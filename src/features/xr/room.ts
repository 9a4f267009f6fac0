import { along, distance, forwardOf, matrixOf, positionOf, yawOf, type Vector } from './matrices.js';
import type { Placement } from './placement.js';
import type { XrFrame, XrSpace } from './webxr.js';

/** A surface is level enough to stand on if its normal's y is at least this. */
const LEVEL = 0.8;
/** Degrees that the scene turns for each degree that a ray sweeps. */
const TURN_GAIN = 4;
const SMALLEST = 0.01;
const LARGEST = 10;
/** A pinch stays at true size while it is within this ratio of it. */
const SNAP = 1.08;
/** In metres. A tap at the horizon must not send the scene out of sight. */
const FARTHEST_MOVE = 10;

/** Stands a scene on a surface of the room, and lets the user move, turn and pinch it. */
export class Room {
  /** The height of the level surface that was last in the middle of the view. */
  #level?: number;
  /** The scale that the user has pinched to, before it snaps. */
  #pinched = 1;

  constructor(
    private readonly placement: Placement,
    private readonly space: XrSpace,
    /** Casts a ray into the room from the middle of the view. Not every device has one. */
    private readonly hitSource: object | undefined,
    /** The height of the floor, if it is known. */
    private readonly floor: number | undefined,
    private readonly onPlace: () => void,
  ) {}

  update(frame: XrFrame, head: DOMMatrix): void {
    const { placement, hitSource, floor } = this;
    const isPlaced = this.#level !== undefined;
    if (!isPlaced) placement.floatBefore(head);
    const surface = (hitSource ? frame.getHitTestResults(hitSource) : [])
      .flatMap((result) => result.getPose(this.space) ?? [])
      .map(matrixOf)
      .find(({ m22 }) => m22 >= LEVEL);
    this.#level = surface?.m42 ?? this.#level ?? (hitSource ? undefined : (floor ?? placement.position[1]));
    if (isPlaced || this.#level === undefined) return;
    const [x, , z] = surface ? positionOf(surface) : placement.position;
    this.#standAt([x, this.#level, z]);
  }

  /** Moves the scene to where a ray meets the level of the last surface. */
  moveTo(ray: DOMMatrix): void {
    const [origin, direction] = [positionOf(ray), forwardOf(ray)];
    const reach = ((this.#level ?? NaN) - origin[1]) / direction[1];
    if (reach > 0 && reach < FARTHEST_MOVE) this.#standAt(along(origin, direction, reach));
  }

  /** Follows one ray that has swept sideways. */
  turn(before: DOMMatrix, after: DOMMatrix): void {
    const sweep = yawOf(forwardOf(before)) - yawOf(forwardOf(after));
    this.placement.yaw += TURN_GAIN * (sweep - 360 * Math.round(sweep / 360));
  }

  /** Follows the tips of two rays. */
  pinch(before: Vector[], after: Vector[]): void {
    const ratio = distance(after[0], after[1]) / distance(before[0], before[1]);
    if (!(ratio > 0 && ratio < Infinity)) return;
    const scale = (this.#pinched = Math.min(Math.max(this.#pinched * ratio, SMALLEST), LARGEST));
    this.placement.scale = scale < SNAP && scale > 1 / SNAP ? 1 : scale;
  }

  #standAt(position: Vector): void {
    this.placement.position = position;
    this.onPlace();
  }
}
