// Lets any program measure its fragments from a plane. The distance is taken from `gl_Position`, so it holds for skinned
// and displaced vertices, and for an author's own vertex stage.

import { mat4, vec4 } from 'gl-matrix';
import type { ProgramSource, StageSource } from '../../glsl/program-types.js';

/** It is a centroid: at the centre of a pixel that a sliver only grazes, it would be extrapolated far off the sliver. */
const VARYING = 'gle_clipPosition';
const MAIN = /void main\(\) ?\{ ?gle_start\(\);/;

/** GLSL for a fragment's distance from the plane that `writePlane` has put at `uniform[at]`. */
export const planeDistance = (uniform: string, at = 0): string =>
  `(dot(${uniform}[${at}], ${VARYING}) + ${uniform}[${at + 1}].x)`;

/** A program that runs `statements` on each finished fragment, which is in `gle_result`. They may use `planeDistance`. */
export function afterFragment(
  source: ProgramSource,
  declarations: string,
  statements: string,
): ProgramSource {
  const isFirst = !source.vertex.text.includes(VARYING);
  const add = (stage: StageSource, before: string, after: string): StageSource => ({
    ...stage,
    text: stage.text.replace(MAIN, (main) => `${before}\n${main}\n${after}\n`),
  });
  const vertex = isFirst
    ? add(source.vertex, `centroid out vec4 ${VARYING};`, `${VARYING} = gl_Position;`)
    : source.vertex;
  const fragment = add(
    source.fragment,
    (isFirst ? `centroid in vec4 ${VARYING};` : '') + declarations,
    statements,
  );
  return { ...source, vertex, fragment, key: vertex.text + fragment.text };
}

const rows = new Float64Array(16);
const mixed = new Float64Array(4);

/**
 * Writes five numbers that give the distance from a plane of the world, x y z and offset, in a view's clip space. With
 * perspective they leave out z, which is too nearly a multiple of w for 32-bit floats.
 */
export function writePlane(out: Float64Array, at: number, plane: vec4, viewProjection: mat4): void {
  const third = viewProjection[3] || viewProjection[7] || viewProjection[11] ? 3 : 2;
  for (let i = 0; i < 4; i++) {
    rows[i] = viewProjection[4 * i];
    rows[4 + i] = viewProjection[4 * i + 1];
    rows[8 + i] = viewProjection[4 * i + third];
    rows[12 + i] = Number(i === 3);
  }
  vec4.transformMat4(mixed, plane, mat4.invert(rows, rows) ?? rows);
  out.set(mixed, at);
  out.fill(0, at + 2, at + 4);
  out[at + third] = mixed[2];
  out[at + 4] = mixed[3];
}
