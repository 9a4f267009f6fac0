// Each of these changes a view in place, and leaves its `viewProjection` to the caller.

import { mat4, vec3, vec4 } from 'gl-matrix';
import type { View } from '../../kernel/graph/view.js';
import { powerOfTwoAbove } from '../mesh/index.js';

/** The greatest ratio of far to near. */
const DEEPEST_RANGE = 2 ** 13;

const matrix = new Float64Array(16);

/** Puts a view where its image in a plane is. What it sees is then reflected, and so wound the other way. */
export function reflect(view: View, plane: vec4): void {
  mat4.identity(matrix);
  for (let column = 0; column < 4; column++)
    for (let row = 0; row < 3; row++) matrix[4 * column + row] -= 2 * plane[row] * plane[column];
  mat4.multiply(view.view, view.view, matrix);
  for (const point of [view.eye, view.target]) vec3.transformMat4(point, point, matrix);
  view.isReflected = !view.isReflected;
}

/** Measures a view from another point of the world, which is `way` from the present one. */
export function moveOrigin(view: View, way: vec3): void {
  mat4.translate(view.view, view.view, way);
  for (const point of [view.eye, view.target]) vec3.subtract(point, point, way);
}

/** Moves those of the near and far planes that are not given, so that they hold a sphere. */
export function fitDepth(view: View, sphere: vec4, given: { near?: number; far?: number }): void {
  const { projection, isOrthographic } = view;
  const depth = -vec3.transformMat4([0, 0, 0], sphere, view.view)[2];
  const reach = powerOfTwoAbove(Math.abs(depth) + sphere[3]);
  const far = given.far ?? Math.max(reach, 2 * (given.near ?? 0));
  const nearest = Math.min(Math.max(depth - sphere[3], far / DEEPEST_RANGE), far) / 2;
  const near = given.near ?? (isOrthographic ? -reach : nearest);
  if (!(near < far)) return;
  projection[10] = (isOrthographic ? 2 : far + near) / (near - far);
  projection[14] = (isOrthographic ? far + near : 2 * far * near) / (near - far);
  Object.assign(view, { near, far });
}

/**
 * Makes a plane of the world the near plane: an oblique projection, which cuts every program's triangles at no cost.
 * The far plane moves too. It goes to infinity in perspective, and otherwise just beyond a sphere.
 */
export function cutAt(view: View, plane: vec4, sphere: vec4): void {
  const { projection } = view;
  const seen = vec4.transformMat4(
    [0, 0, 0, 0],
    plane,
    mat4.transpose(matrix, mat4.invert(matrix, view.view) ?? matrix),
  );
  // The most that the distance from the plane can be, for each unit of clip-space w.
  const greatest = view.isOrthographic
    ? Math.abs(vec3.dot(plane, sphere) + plane[3]) + sphere[3]
    : [0, 1].reduce(
        (sum, axis) =>
          sum + (Math.abs(seen[axis]) + seen[axis] * projection[8 + axis]) / projection[5 * axis],
        Math.abs(seen[2]),
      );
  view.lens = projection.slice();
  for (let i = 0; i < 4; i++) projection[4 * i + 2] = (2 * seen[i]) / greatest - projection[4 * i + 3];
}
