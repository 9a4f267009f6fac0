// The `normal` that a material chunk's `surface` gets: the one that the camera sees, even while a light draws its map.

import { CAST_SIDE, CAST_SIDES } from '../../../glsl/cast-side.js';
import { seenNormal } from '../../../glsl/lighting.js';
import type { ProgramOptions } from '../../material/index.js';

const FACE = 'cross(dFdx(gle_viewPosition), dFdy(gle_viewPosition))';

/** A normal comes facing whoever draws the triangle. This is -1 where that is a light, and the camera sees the other side. */
export const CAMERA_SIDE = `(${CAST_SIDE} == 0 ? 1. : ${CAST_SIDE} == ${CAST_SIDES.both}
  ? (dot(${FACE}, gle_orthographic ? vec3(0, 0, 1) : -gle_viewPosition) < 0. ? -1. : 1.)
  : float(gl_FrontFacing ? ${CAST_SIDE} : -${CAST_SIDE}))`;

/** Across a line or a point, the position changes in one direction at most, and so gives no face. */
const HAS_FACE = `length(${FACE}) > 1e-3 * length(dFdx(gle_viewPosition)) * length(dFdy(gle_viewPosition))`;

export const TO_VIEWER = 'vec3(0, 0, 1)';

/** The inputs and the expression for an unlit mesh's normal. Without normals it is the face's, and lines face the viewer. */
export function unlitNormal({ hasNormals, chunks }: ProgramOptions): { inputs: string; normal: string } {
  const inputs = 'uniform bool gle_orthographic; varying vec3 gle_viewPosition;';
  if (chunks.some(({ key }) => key === 'wide')) return { inputs, normal: TO_VIEWER };
  if (hasNormals) return { inputs: `${inputs} varying vec3 gle_viewNormal;`, normal: seenNormal('smooth') };
  return { inputs, normal: `(${HAS_FACE} ? ${seenNormal('flat')} : ${TO_VIEWER})` };
}
