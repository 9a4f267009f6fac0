import { View } from '../../../kernel/graph/view.js';

/** For +x, -x, +y, -y, +z and -z: the directions of a face's s and t, and the one that faces the eye, as WebGL has them. */
// prettier-ignore
const AXES = [
  [[0, 0, -1], [0, -1, 0], [-1, 0, 0]],
  [[0, 0, 1], [0, -1, 0], [1, 0, 0]],
  [[1, 0, 0], [0, 0, 1], [0, -1, 0]],
  [[1, 0, 0], [0, 0, -1], [0, 1, 0]],
  [[1, 0, 0], [0, -1, 0], [0, 0, -1]],
  [[-1, 0, 0], [0, -1, 0], [0, 0, 1]],
];

const [NEAR, FAR] = [1, 3];

/** A right angle wide and high, from `NEAR` to `FAR`. */
const PROJECTION = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -1, 0, 0, -3, 0];

/** The view of one face of a cube. */
export class FaceView extends View {
  override isOrthographic = false;

  constructor(private readonly axes: readonly number[][]) {
    super();
  }

  /** Looks at the face from the origin. */
  aim(): void {
    const { axes, view, projection, viewProjection } = this;
    [this.near, this.far] = [NEAR, FAR];
    this.eye.fill(0);
    this.target.set(axes[2].map((value) => -value));
    projection.set(PROJECTION);
    for (let column = 0; column < 4; column++) {
      const [x, y, z] = axes.map((axis) => axis[column] ?? 0);
      const w = +(column === 3);
      view.set([x, y, z, w], 4 * column);
      viewProjection.set([x, y, projection[10] * z + projection[14] * w, -z], 4 * column);
    }
  }
}

export const faceViews = (): FaceView[] => AXES.map((axes) => new FaceView(axes));
