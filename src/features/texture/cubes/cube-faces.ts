import type { Target } from '../../../gpu/targets.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import type { Pass } from '../../../kernel/frame/pass.js';
import { View } from '../../../kernel/graph/view.js';
import { getOrAdd } from '../../../support/collections.js';
import type { Color } from '../../../values/color.js';

/** What a cube shows, and from where. */
export interface Probe {
  /** The frame whose layer is seen. */
  frame: Frame;
  eye: ArrayLike<number>;
  near: number;
  far: number;
  background?: Color;
}

/** The pass of a cube that shows meshes. */
export interface ProbePass extends Pass {
  probe(): Probe;
}

export const PROBE_PASS = 'cube probe';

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

/** The view of one face: a right angle wide. */
export class FaceView extends View {
  override isOrthographic = false;

  constructor(
    readonly cube: Frame,
    private readonly axes: readonly number[][],
  ) {
    super();
  }

  aim({ eye, near, far }: Probe): void {
    const { axes, view, projection, viewProjection } = this;
    this.eye.set(eye);
    axes.forEach((axis, row) => {
      axis.forEach((value, column) => (view[4 * column + row] = value));
      view[12 + row] = -(axis[0] * eye[0] + axis[1] * eye[1] + axis[2] * eye[2]);
      this.target[row] = eye[row] - axes[2][row];
    });
    projection.set([(far + near) / (near - far), -1, 0, 0, (2 * far * near) / (near - far), 0], 10);
    for (let at = 0; at < 16; at += 4) {
      const [x, y, z, w] = view.subarray(at);
      viewProjection.set([x, y, projection[10] * z + projection[14] * w, -z], at);
    }
  }
}

const viewsOf = new WeakMap<Frame, FaceView[]>();

/** Has `drawFace` draw each face of a cube, with a function that paints it and returns the number of draw calls. */
export function drawCube(
  cube: Frame,
  drawFace: (face: number, paint: (target: Target) => number) => void,
): void {
  const pass = cube.passes.get(PROBE_PASS) as ProbePass | undefined;
  const probe = pass?.probe() ?? { frame: cube, eye: [0, 0, 0], near: 1 / 2, far: 2 };
  const { frame, background } = probe;
  const { view, target, width, height, pixelRatio } = frame;
  cube.version++;
  Object.assign(frame, { width: cube.width, height: cube.height, pixelRatio: cube.pixelRatio });
  getOrAdd(viewsOf, cube, () => AXES.map((axes) => new FaceView(cube, axes))).forEach((faceView, face) =>
    drawFace(face, (faceTarget) => {
      frame.drawCalls = 0;
      frame.drawView(faceView, { aim: () => faceView.aim(probe) }, faceTarget, background);
      return frame.drawCalls;
    }),
  );
  Object.assign(frame, { view, target, width, height, pixelRatio });
}
