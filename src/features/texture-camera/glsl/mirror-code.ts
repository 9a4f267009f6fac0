/** Takes directions in a mirror's view space to the real camera's. */
export const STUDIO_TURN = 'gle_studioTurn';
/** The size in pixels of the picture that is being drawn. */
export const SCREEN_SIZE = 'gle_screenSize';

/** The head of the studio light's function. `TURNED_STUDIO` takes its place, and goes on with the same body. */
export const STUDIO_HEAD = /vec3 studioLight\(\)/;

const turn = (matrix: string): string =>
  ['pointNormal', 'pointToEye', 'pointBend'].map((vector) => `${vector} = ${matrix} * ${vector};`).join('');

/** All on one line, so that an author's line numbers still hold. */
export const TURNED_STUDIO = [
  `uniform mat3 ${STUDIO_TURN}; vec3 gle_studio();`,
  `vec3 studioLight() { ${turn(STUDIO_TURN)} vec3 gle_light = gle_studio();`,
  `${turn(`transpose(${STUDIO_TURN})`)} return gle_light; }`,
  'vec3 gle_studio()',
].join('');

export const IS_LEFT_OUT = 'gle_isLeftOut';

/** A vertex stage whose vertices are all clipped while `IS_LEFT_OUT` is set. */
export const ableToLeaveOut = (vertex: string): string =>
  vertex
    .replace(/void\s+gle_run\(\);/, `$&uniform bool ${IS_LEFT_OUT};`)
    .replace(/}\s*$/, `if (${IS_LEFT_OUT}) gl_Position = vec4(2, 2, 2, 1); }\n`);

export const MIRROR_INPUTS = `uniform vec2 ${SCREEN_SIZE};`;

/** GLSL for the texel of a mirror that lies under the fragment. */
export const mirrorTexel = (sampler: string): string =>
  `texture(${sampler}, gl_FragCoord.xy / ${SCREEN_SIZE})`;
