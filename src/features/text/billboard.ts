import { mat3, mat4 } from 'gl-matrix';
import type { View } from '../../kernel/graph/view.js';
import { slotToWorld, writeMatrix, type SpatialNode, type SpatialObject } from '../mesh/index.js';

const world = mat4.create();
const [fromWorld, fromView] = [mat3.create(), mat3.create()];
const own = { floats: new Float32Array(12), edit: () => 0 };

/** The turn in its parent's space that lines an object's axes up with the view's, at the parent's mean scale. */
export function facingOf({ table, parent }: SpatialObject, { view }: View): mat3 {
  mat3.fromMat4(fromWorld, slotToWorld(world, table, parent!.worldSlot));
  const volume = mat3.determinant(fromWorld);
  const size = Math.cbrt(Math.abs(volume));
  mat3.invert(fromWorld, fromWorld);
  mat3.transpose(fromView, mat3.fromMat4(fromView, view));
  const facing = mat3.multiply(mat3.create(), fromWorld, fromView);
  // Under a mirroring parent the scene takes the object to be mirrored, which it then is in depth alone.
  for (let i = 0; i < 9; i++) facing[i] *= i > 5 && volume < 0 ? -size : size;
  return facing;
}

/** The matrix of a node that is turned by `facing` after its own scale and rotation, without its position. */
export function turnedMatrix({ rotation, quaternion, scale }: SpatialNode, facing: mat3): Float32Array {
  writeMatrix(own, 0, {
    position: [0, 0, 0],
    rotation,
    quaternion,
    scale,
  } as Partial<SpatialNode> as SpatialNode);
  const { floats } = own;
  return floats.map((_, i) => {
    const [row, column] = [i >> 2, i & 3];
    return (
      facing[row] * floats[column] +
      facing[row + 3] * floats[column + 4] +
      facing[row + 6] * floats[column + 8]
    );
  });
}
