import { along, distance, forwardOf, positionOf, yawOf, type Vector } from './matrices.js';
import type { Stage } from './stage.js';

/** In metres. A lower scene floats in front of the user, where it is easier to see than on the floor. */
const LOWEST_ON_FLOOR = 0.5;
/** The least room between the user and a scene, in metres. */
const ELBOW_ROOM = 0.4;
/** How far a floating scene is below the eyes, for each metre that it is away. */
const DIP = 0.3;

/** Where the scene is in the room. */
export class Placement {
  /** The point of the upright scene that is at `position`, and that the scene turns and grows about. */
  pivot: Vector;
  position: Vector = [0, 0, 0];
  /** In degrees. */
  yaw = 0;
  scale = 1;

  constructor(readonly stage: Stage) {
    this.pivot = stage.foot;
  }

  /** From the room's space to the scene's world. */
  get toWorld(): DOMMatrix {
    const { pivot, position, yaw, scale } = this;
    return new DOMMatrix()
      .translateSelf(...position)
      .rotateSelf(0, yaw, 0)
      .scale3dSelf(scale)
      .translateSelf(...pivot.map((value) => -value))
      .multiplySelf(this.stage.upright)
      .invertSelf();
  }

  /** Shows the scene from the side that the page's camera does. `floor` is the room's, if it is known. */
  startVr(head: DOMMatrix, floor: number | undefined): void {
    const { eye, target, height, isEmpty, isEyeGiven } = this.stage;
    if (isEyeGiven || isEmpty) {
      this.pivot = eye;
      this.position = positionOf(head);
    } else {
      this.floatBefore(head, distance(eye, target));
      if (floor !== undefined && height >= LOWEST_ON_FLOOR) this.position[1] = floor;
    }
    this.yaw = yawOf(forwardOf(head)) - yawOf(along(target, eye, -1));
    // From straight above, the camera's picture has -z at the top.
    if (Math.hypot(eye[0] - target[0], eye[2] - target[2]) < 1e-4 * distance(eye, target))
      this.yaw = yawOf(forwardOf(head)) - 180;
  }

  /** Holds the scene in front of the user, with its front to them. */
  floatBefore(head: DOMMatrix, leastDistance = 0): void {
    const { height, radius } = this.stage;
    const away = Math.max(leastDistance, radius + ELBOW_ROOM, 1.5 * Math.max(height, radius));
    const heading = yawOf(forwardOf(head));
    const radians = (heading * Math.PI) / 180;
    this.position = along(positionOf(head), [Math.sin(radians), -DIP, Math.cos(radians)], away);
    this.position[1] -= height / 2;
    this.yaw = heading - 180;
  }
}
