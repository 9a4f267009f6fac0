/**
 * GLSL for `outer * world * point`, without the product of the matrices, which is slow both to compile and to run. The
 * translation is added last, so that a small mesh far from the origin keeps its shape.
 */
export const transformed = (outer: string, world: string, point: string): string =>
  `${outer} * (mat3x4(${world}) * ${point}.xyz) + ${outer} * ${world}[3] * ${point}.w`;
