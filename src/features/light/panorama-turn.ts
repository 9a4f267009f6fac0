import { mat4 } from 'gl-matrix';
import { DEGREE } from '../../support/numbers.js';
import type { Vector3 } from '../../values/parsers.js';

const turn = new Float32Array(16);

/** Its upper 3 × 3 turns a direction from view space to a panorama's own. It is valid until the next call. */
export function panoramaTurn(view: mat4, [x, y, z]: Vector3): Float32Array {
  mat4.rotateX(turn, view, x * DEGREE);
  mat4.rotateY(turn, turn, y * DEGREE);
  mat4.rotateZ(turn, turn, z * DEGREE);
  mat4.transpose(turn, turn);
  return turn;
}
