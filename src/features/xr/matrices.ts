export type Vector = number[];

export const matrixOf = ({ transform }: { transform: { matrix: Float32Array<ArrayBuffer> } }): DOMMatrix =>
  DOMMatrix.fromFloat32Array(transform.matrix);

export const positionOf = ({ m41, m42, m43 }: DOMMatrix): Vector => [m41, m42, m43];

/** A pose looks along its -z. */
export const forwardOf = ({ m31, m32, m33 }: DOMMatrix): Vector => [-m31, -m32, -m33];

/** Degrees about y, from +z towards +x. */
export const yawOf = ([x, , z]: Vector): number => (Math.atan2(x, z) * 180) / Math.PI;

export const along = (from: Vector, direction: Vector, times: number): Vector =>
  from.map((value, axis) => value + times * direction[axis]);

export const distance = (a: Vector, b: Vector): number => Math.hypot(...along(a, b, -1));

export function transformed(matrix: DOMMatrix, [x, y, z]: Vector, w = 1): Vector {
  const point = matrix.transformPoint({ x, y, z, w });
  return [point.x, point.y, point.z];
}
