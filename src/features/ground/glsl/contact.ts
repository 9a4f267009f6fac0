// A contact shadow is three shadows, one in each channel: a crisp one of what all but touches the floor, a softer one of
// what is low, and a wide one of the rest.

/** How much of the height map's texel is covered below each of four heights, which are shares of the map's depth. */
export const COVERAGE = `
uniform highp sampler2DArrayShadow gle_heights;
float below(float height) { return 1. - textureGrad(gle_heights, vec4(uv, 0, height), vec2(0), vec2(0)); }
float covered(vec4 heights) { return (below(heights.x) + below(heights.y) + below(heights.z) + below(heights.w)) / 4.; }
void main() {
  result = vec4(covered(vec4(.006, .012, .022, .04)), covered(vec4(.04, .08, .13, .2)), covered(vec4(.2, .35, .6, .99)), 1);
}`;

/** A Gaussian blur along `deviation`, which is in uv. */
export const BLUR = `
uniform vec2 deviation;
void main() {
  result = vec4(0);
  for (float tap = -2.5; tap < 2.6; tap += 1. / 2.8)
    result += exp(-.5 * tap * tap) * vec4(texture(source, uv + tap * deviation).rgb, 1);
  result /= result.a;
}`;

/** Weighs the three, and fades what the widest blur has carried to the edge of the map. */
export const COMBINE = `
uniform sampler2D middle, wide;
void main() {
  vec3 lit = 1. - vec3(.75, .55, .6) * vec3(texture(source, uv).r, texture(middle, uv).g, texture(wide, uv).b);
  vec2 inside = 1. - smoothstep(.4, .495, abs(uv - .5));
  result = vec4((1. - lit.r * lit.g * lit.b) * inside.x * inside.y);
}`;
