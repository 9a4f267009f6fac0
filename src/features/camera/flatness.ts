import { mat4 } from 'gl-matrix';
import { ownBounds, worldMatrix, type Space } from '../mesh/index.js';

/** The ratio of thickness to radius up to which a mesh counts as flat: seen edge-on, it is a hairline at best. */
const FLAT = 0.01;

const world = mat4.create();

/**
 * Whether a whole layer lies in the plane through the centre of `extent`, normal to `axis`. A mesh that the page or
 * a clip has turned into that plane does not count, since it may be spinning through it. A model that the page has
 * laid level does: that is how a file with z up is shown.
 */
export const liesFlat = ({ meshes }: Space, extent: Float32Array, axis: number, isUp: boolean): boolean =>
  meshes.every((mesh) => {
    const bounds = ownBounds(mesh);
    if (!bounds) return true;
    const { matrix, scale } = mesh.node;
    worldMatrix(world, mesh);
    let ownThickness = 0;
    let thickness = 0;
    let offset = world[12 + axis] - extent[axis];
    for (let i = 0; i < 3; i++) {
      const size = bounds.max[i] - bounds.min[i];
      ownThickness += size * Math.abs(matrix ? matrix[4 * axis + i] / scale[0] : +(i === axis));
      thickness += size * Math.abs(world[4 * i + axis]);
      offset += bounds.center[i] * world[4 * i + axis];
    }
    return (
      (ownThickness <= FLAT * bounds.radius || (matrix && isUp)) &&
      !mesh.parent!.node.reach &&
      thickness + Math.abs(offset) <= FLAT * extent[3]
    );
  });
