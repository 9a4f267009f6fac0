import { mat4, vec3 } from 'gl-matrix';
import type { Layer, Viewpoint } from '../../kernel/graph/layer.js';
import type { View } from '../../kernel/graph/view.js';
import { measuredFrom } from '../geometry/index.js';
import { measureExtent, powerOfTwoAbove, reachOf, spaceOf } from '../mesh/index.js';

const extent = new Float32Array(4);

/** A viewpoint whose matrices are given. Only its depth range is fitted to the scene. */
export class PosedViewpoint implements Viewpoint {
  constructor(
    /** From the eye's space to the world. An even scale in it is the size of the viewer. */
    private readonly pose: ArrayLike<number>,
    /** A perspective, which may be off centre. */
    private readonly projection: ArrayLike<number>,
    /** The page's camera's, which tells a ground where the floor is. */
    readonly up?: ArrayLike<number>,
  ) {}

  aim(view: View, layer: Layer, _aspect: number, isUnbounded: boolean): void {
    const { pose } = this;
    const { eye, target, projection } = view;
    const { root } = spaceOf(layer);
    const scale = Math.hypot(pose[0], pose[1], pose[2]);
    vec3.copy(eye, measuredFrom(root.anchor, [pose[12], pose[13], pose[14]]));
    // Lights and fog measure distances in view space, so the view matrix must not scale.
    mat4.identity(view.view);
    for (let row = 0; row < 3; row++) {
      const axis = [0, 1, 2].map((i) => pose[4 * row + i] / scale);
      axis.forEach((value, column) => (view.view[4 * column + row] = value));
      view.view[12 + row] = -vec3.dot(axis, eye);
    }

    measureExtent(extent, root);
    const depth = -vec3.transformMat4([0, 0, 0], extent, view.view)[2];
    const reach = reachOf(extent[3], isUnbounded);
    projection.set(this.projection);
    const givenNear = (scale * projection[14]) / (projection[10] - 1);
    const near = Math.max(givenNear, powerOfTwoAbove(Math.max(depth - reach, 0)) / 4);
    const far = Math.max(powerOfTwoAbove(Math.abs(depth) + reach), 2 * near);
    projection[10] = (far + near) / (near - far);
    projection[14] = (2 * far * near) / (near - far);
    Object.assign(view, { near, far, isOrthographic: false });
    vec3.scaleAndAdd(target, eye, [pose[8], pose[9], pose[10]], -Math.max(depth, near) / scale);
    mat4.multiply(view.viewProjection, projection, view.view);
  }
}
