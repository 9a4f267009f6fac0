import { QUADS_PER_INSTANCE } from '../../../gpu/quads.js';

/** The uniform that holds the number of quads. */
export const QUAD_COUNT = 'gle_quadCount';

/** The sampler behind the function that reads a data texture. */
export const dataSampler = (name: string): string => `gle_data_${name}`;

const dataReader = (name: string, width: number): string => `uniform highp usampler2D ${dataSampler(name)};
uvec4 ${name}(int texel) {
  return texelFetch(${dataSampler(name)}, ivec2(uint(texel) % ${width}u, uint(texel) / ${width}u), 0);
}`;

/**
 * A vertex stage around an add-on's `place`, with a function for each of its data textures, which are `width` wide.
 * `main` comes last: Firefox sets every output to zero there, even one that is declared later.
 */
export const quadVertexStage = (
  code: string,
  data: readonly string[],
  width: number,
): string => `#version 300 es
precision highp float;
precision highp int;
uniform int ${QUAD_COUNT};
${data.map((name) => dataReader(name, width)).join('')}
#line 1
${code}
void main() {
  int quad = gl_InstanceID * ${QUADS_PER_INSTANCE} + (gl_VertexID >> 2);
  gl_Position = vec4(0, 0, 2, 1);
  if (quad < ${QUAD_COUNT}) gl_Position = place(quad, 2. * vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) - 1.);
}`;
