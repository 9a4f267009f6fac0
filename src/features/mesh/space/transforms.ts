import type { mat4 } from 'gl-matrix';
import { INSTANCE_DATA, INSTANCE_FLOATS } from '../../../values/instance-layout.js';
import { FAR } from '../../geometry/index.js';
import type { InstanceTable } from './instance-table.js';
import type { SpatialNode } from './spatial-node.js';
import type { SpatialObject } from './spatial-object.js';

// Matrices here are the instance table's three rows of four, written in place: gl-matrix has no such layout, and going
// through its 4×4 form would double the cost of a frame in which everything moves.

const HALF_DEGREE = Math.PI / 360;

/** The instance table, or room for one matrix in doubles. */
interface Rows {
  readonly floats: Float32Array | Float64Array;
  edit(slot: number): number;
}

/** Writes a node's local matrix. Returns whether the translation is too large for 32-bit floats. */
export function writeMatrix(table: Rows, slot: number, node: SpatialNode): boolean {
  const { matrix, origin } = node;
  const at = table.edit(slot);
  const { floats } = table;
  if (matrix) floats.set(matrix, at);
  else compose(floats, at, node);
  if (origin) for (let axis = 0; axis < 3; axis++) floats[at + 4 * axis + 3] += origin[axis];
  return Math.abs(floats[at + 3]) + Math.abs(floats[at + 7]) + Math.abs(floats[at + 11]) > FAR;
}

/** Scales, then rotates, then translates. */
function compose(
  floats: Rows['floats'],
  at: number,
  { position, rotation, quaternion, scale }: SpatialNode,
): void {
  let x = 0;
  let y = 0;
  let z = 0;
  let w = 1;
  if (quaternion) {
    x = quaternion[0];
    y = quaternion[1];
    z = quaternion[2];
    w = quaternion[3];
  } else if (rotation[0] || rotation[1] || rotation[2]) {
    const sinX = Math.sin(rotation[0] * HALF_DEGREE);
    const cosX = Math.cos(rotation[0] * HALF_DEGREE);
    const sinY = Math.sin(rotation[1] * HALF_DEGREE);
    const cosY = Math.cos(rotation[1] * HALF_DEGREE);
    const sinZ = Math.sin(rotation[2] * HALF_DEGREE);
    const cosZ = Math.cos(rotation[2] * HALF_DEGREE);
    x = sinX * cosY * cosZ + cosX * sinY * sinZ;
    y = cosX * sinY * cosZ - sinX * cosY * sinZ;
    z = cosX * cosY * sinZ + sinX * sinY * cosZ;
    w = cosX * cosY * cosZ - sinX * sinY * sinZ;
  }
  // Dividing by the squared length makes any quaternion a pure rotation.
  const s = 2 / Math.max(x * x + y * y + z * z + w * w, 1e-300);
  floats[at] = (1 - s * (y * y + z * z)) * scale[0];
  floats[at + 1] = s * (x * y - z * w) * scale[1];
  floats[at + 2] = s * (x * z + y * w) * scale[2];
  floats[at + 3] = position[0];
  floats[at + 4] = s * (x * y + z * w) * scale[0];
  floats[at + 5] = (1 - s * (x * x + z * z)) * scale[1];
  floats[at + 6] = s * (y * z - x * w) * scale[2];
  floats[at + 7] = position[1];
  floats[at + 8] = s * (x * z - y * w) * scale[0];
  floats[at + 9] = s * (y * z + x * w) * scale[1];
  floats[at + 10] = (1 - s * (x * x + y * y)) * scale[2];
  floats[at + 11] = position[2];
}

/** Writes the parent's world matrix times the local matrix, with the given row and column strides in `out`. */
function multiply(
  floats: Float32Array,
  slot: number,
  out: mat4,
  start: number,
  rowStep: number,
  columnStep: number,
): void {
  const own = slot * INSTANCE_FLOATS;
  const parent = floats[own + INSTANCE_DATA.parent] * INSTANCE_FLOATS;
  for (let row = 0; row < 3; row++) {
    const left = parent + 4 * row;
    for (let column = 0; column < 4; column++) {
      const right = own + column;
      out[start + row * rowStep + column * columnStep] =
        floats[left] * floats[right] +
        floats[left + 1] * floats[right + 4] +
        floats[left + 2] * floats[right + 8] +
        (column === 3 ? floats[left + 3] : 0);
    }
  }
}

/** Writes the world matrix that a node's children are relative to. */
export function writeWorldMatrix(table: InstanceTable, object: SpatialObject): void {
  multiply(table.floats, object.slot, table.floats, table.edit(object.worldSlot), 4, 1);
}

/** Translates a matrix in its local space. gl-matrix's version is several times the size, in the entry bundle. */
export function translate(matrix: mat4, by: ArrayLike<number>): void {
  for (let row = 0; row < 4; row++)
    matrix[12 + row] += matrix[row] * by[0] + matrix[4 + row] * by[1] + matrix[8 + row] * by[2];
}

export const worldMatrix = (out: mat4, { table, slot }: SpatialObject): mat4 => slotToWorld(out, table, slot);

export function slotToWorld(out: mat4, { floats }: InstanceTable, slot: number): mat4 {
  multiply(floats, slot, out, 0, 1, 4);
  out[3] = out[7] = out[11] = 0;
  out[15] = 1;
  return out;
}
