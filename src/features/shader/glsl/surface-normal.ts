// The `normal` that a material chunk's `surface` gets: the one that the camera sees, even while a light draws its map.

import { CAST_SIDE, CAST_SIDES } from '../../../glsl/cast-side.js';
import { seenNormal } from '../../../glsl/lighting.js';
import { when, type ProgramOptions } from '../../material/index.js';

const FACE = 'cross(dFdx(gle_viewPosition), dFdy(gle_viewPosition))';

/** A normal comes facing whoever draws the triangle. This is -1 where that is a light, and the camera sees the other side. */
export const CAMERA_SIDE = `(${CAST_SIDE} == 0 ? 1. : ${CAST_SIDE} == ${CAST_SIDES.both}
  ? (dot(${FACE}, gle_orthographic ? vec3(0, 0, 1) : -gle_viewPosition) < 0. ? -1. : 1.)
  : float(gl_FrontFacing ? ${CAST_SIDE} : -${CAST_SIDE}))`;

/** The inputs and the expression for the normal of an unlit mesh. Without normals it is the face's; a point faces the viewer. */
export function unlitNormal({ shape, chunks }: ProgramOptions): { inputs: string; normal: string } {
  const isSmooth = shape && shape !== 'screen' && !chunks.some(({ key }) => key === 'wide');
  return {
    inputs: `uniform bool gle_orthographic; varying vec3 gle_viewPosition; ${when(isSmooth, 'varying vec3 gle_viewNormal;')}`,
    normal: isSmooth ? seenNormal('smooth') : `(${FACE} == vec3(0) ? vec3(0, 0, 1) : ${seenNormal('flat')})`,
  };
}
