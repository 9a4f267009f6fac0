// The statements that run a material chunk's `displace` in the vertex stage.

import type { Variable } from '../../../glsl/outline.js';
import { varyingValue, when, type ProgramOptions } from '../../material/index.js';
import { SLOPE_OF_U, SLOPE_OF_V } from '../surface-slopes.js';

/** The normal as the authors' chunks have left it. `gle_normal` also follows the surface, which a shadow's program skips. */
const GIVEN = 'gle_givenNormal';

export interface Displacer {
  /** The function's name. */
  displace: string;
  /** The varyings that the library fills, which the function may read. */
  supplied: readonly Variable[];
  readsNormal: boolean;
}

export function displacement(
  { displace, supplied, readsNormal }: Displacer,
  { shading, chunks }: ProgramOptions,
): { inputs: string; statements: string } {
  const follows = shading === 'smooth';
  const hasNormal = readsNormal || follows;
  const before = chunks.map((chunk) => chunk.beforeVaryings ?? '').join('');
  const supply = supplied
    .map((varying) => `${varying.name} = ${varying.type}(${varyingValue(varying)});`)
    .join('');
  const run = (point: string): string =>
    `gle_moved = ${point}.xyz / ${point}.w; gle_turned = ${hasNormal ? GIVEN : 'vec3(0)'}; ${displace}(gle_moved, gle_turned);`;
  const move = (point: string): string => `${supply}${run(point)} ${point}.xyz = gle_moved * ${point}.w;`;

  // Two points beside the vertex are displaced first, each with its own uv, so that the vertex's varyings are written last.
  const probing = `
vec4 gle_vertex = gle_point; vec2 gle_vertexUv = gle_uv;
vec3 gle_unit = normalize(gle_normal), gle_steps[2], gle_shifts[2];
gle_steps[0] = normalize(cross(gle_unit, abs(gle_unit.x) < .6 ? vec3(1, 0, 0) : vec3(0, 1, 0))) * ${SLOPE_OF_U}.w;
gle_steps[1] = cross(gle_unit, gle_steps[0]);
for (int gle_i = 0; gle_i < 2; gle_i++) {
  gle_point.xyz = gle_vertex.xyz + gle_steps[gle_i] * gle_point.w;
  gle_uv = gle_vertexUv + vec2(dot(${SLOPE_OF_U}.xyz, gle_steps[gle_i]), dot(${SLOPE_OF_V}.xyz, gle_steps[gle_i]));
  ${supply}${run('gle_point')}
  gle_shifts[gle_i] = gle_moved - gle_point.xyz / gle_point.w;
}
gle_point = gle_vertex; gle_uv = gle_vertexUv;`;
  const following = `
vec3 gle_shift = gle_moved - gle_vertex.xyz / gle_vertex.w, gle_first = gle_shifts[0] - gle_shift, gle_second = gle_shifts[1] - gle_shift;
vec3 gle_bent = cross((gle_steps[0] + gle_first) / ${SLOPE_OF_U}.w, (gle_steps[1] + gle_second) / ${SLOPE_OF_U}.w);
if ((gle_first != vec3(0) || gle_second != vec3(0)) && ${SLOPE_OF_U}.w > 0. && length(gle_bent) > 1e-6) gle_normal = normalize(gle_bent);`;

  return {
    inputs: when(follows && !before.includes(SLOPE_OF_U), `in vec4 ${SLOPE_OF_U}, ${SLOPE_OF_V};`),
    statements: `${when(hasNormal && !before.includes(GIVEN), `vec3 ${GIVEN} = gle_normal;`)}
{ vec3 gle_moved, gle_turned;
${when(
  chunks.some(({ key }) => key === 'wide'),
  move('gle_otherEnd'),
)}
${when(follows, probing)}
${move('gle_point')}
${when(follows, following)}
${when(hasNormal, `if (gle_turned != ${GIVEN}) gle_normal = ${GIVEN} = gle_turned;`)} }`,
  };
}
