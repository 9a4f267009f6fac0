import type { ProgramSource } from '../../../../glsl/program-types.js';

export const IS_LEFT_OUT = 'gle_isLeftOut';
export const TO_STUDIO = 'gle_toStudio';

/** The default light moves with the view, which would light each face from another side. This is one line, to keep line numbers. */
const STEADY_STUDIO = [
  `uniform mat3 ${TO_STUDIO}; vec3 gle_studio();`,
  'void gle_turn(mat3 gle_by) { pointNormal *= gle_by; pointBend *= gle_by; pointToEye *= gle_by; }',
  `vec3 studioLight() { gle_turn(transpose(${TO_STUDIO})); vec3 gle_light = gle_studio(); gle_turn(${TO_STUDIO}); return gle_light; }`,
  'vec3 gle_studio() {',
].join('');

/** A program that is lit alike in all the faces of a cube and, if it samples a cube, can be left out of them. */
export function seenInCube(source: ProgramSource): ProgramSource {
  const fragment = source.fragment.text.replace(/vec3\s+studioLight\(\)\s*{/, STEADY_STUDIO);
  let vertex = source.vertex.text;
  if (/samplerCube\s+\w/.test(vertex + fragment))
    vertex = vertex
      .replace(/void\s+gle_run\(\);/, `$&uniform bool ${IS_LEFT_OUT};`)
      .replace(/}\s*$/, `if (${IS_LEFT_OUT}) gl_Position = vec4(2, 2, 2, 1); }\n`);
  return {
    ...source,
    vertex: { ...source.vertex, text: vertex },
    fragment: { ...source.fragment, text: fragment },
    key: vertex + fragment,
  };
}
