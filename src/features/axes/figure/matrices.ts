// Data can be far from the origin and of any size, so these matrices are all in doubles.

import { mat4, vec3 } from 'gl-matrix';
import type { Triple } from '../../geometry/index.js';
import { writeMatrix, type SpatialNode } from '../../mesh/index.js';

/** 16 numbers, column by column. */
export type Matrix = number[];

export const AXES = [0, 1, 2] as const;

export const perAxis = <Value>(valueOf: (axis: number) => Value): [Value, Value, Value] =>
  AXES.map(valueOf) as [Value, Value, Value];

export const product = (...factors: Readonly<mat4>[]): Matrix =>
  factors.reduce<Matrix>((left, right) => mat4.multiply([], left, right) as Matrix, scaling([1, 1, 1]));

/** A matrix that has no inverse gives the identity. */
export const inverted = (matrix: Matrix): Matrix => (mat4.invert([], matrix) as Matrix) ?? product();

export const transformed = (point: Readonly<vec3>, matrix: Matrix): Triple =>
  vec3.transformMat4([0, 0, 0], point, matrix) as Triple;

/** Scales, and then translates. */
export function scaling([x, y, z]: readonly number[], translation: readonly number[] = [0, 0, 0]): Matrix {
  return [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, ...translation, 1];
}

/** What a matrix makes of a unit along an axis. */
export const edgeOf = (matrix: Matrix, axis: number): number[] => matrix.slice(4 * axis, 4 * axis + 3);

/** The two axes that are not this one. */
export const othersOf = (axis: number): [number, number] => [(axis + 1) % 3, (axis + 2) % 3];

/** The unit normal of the walls that a box has at the ends of an axis. */
export function normalOf(box: Matrix, axis: number): number[] {
  const [first, second] = othersOf(axis).map((other) => edgeOf(box, other));
  return vec3.normalize([], vec3.cross([], first, second)) as number[];
}

export const withoutTranslation = (matrix: Matrix): Matrix => [...matrix.slice(0, 12), 0, 0, 0, 1];

/** The corners of the unit cube. Bit `axis` of a corner's index is its coordinate on that axis. */
export const CORNERS = Array.from({ length: 8 }, (_, corner) => perAxis((axis) => (corner >> axis) & 1));

const rows = { floats: new Float64Array(16).fill(1, 15), edit: () => 0 };

/** A node's matrix in its parent's space. With `isAsWritten`, that of its attributes, whatever has replaced it. */
export function localMatrix(node: SpatialNode, isAsWritten?: boolean): Matrix {
  const { position, rotation, quaternion, scale } = node;
  writeMatrix(rows, 0, isAsWritten ? ({ position, rotation, quaternion, scale } as SpatialNode) : node);
  return mat4.transpose([], rows.floats) as Matrix;
}

/** The form that a node's `matrix` takes. */
export const toRows = (matrix: Matrix): Float64Array =>
  (mat4.transpose(new Float64Array(16), matrix) as Float64Array).subarray(0, 12);
