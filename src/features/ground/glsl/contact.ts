// A contact shadow is three shadows, one in each channel: a crisp one of what all but touches the floor, a softer one of
// what is low, and a wide one of the rest.

/** Each of the three fades with its caster's height, which is a share of the map's depth. */
export const COVERAGE = `
vec3 shadowAt(int x, int y) {
  float height = texelFetch(source, 2 * ivec2(gl_FragCoord) + ivec2(x, y), 0).r;
  vec3 left = max(1. - height / vec3(.05, .35, 1), 0.);
  return left;
}
void main() { result = vec4((shadowAt(0, 0) + shadowAt(1, 0) + shadowAt(0, 1) + shadowAt(1, 1)) / 4., 1); }`;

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
  vec3 lit = 1. - vec3(.9, .58, .38) * vec3(texture(source, uv).r, texture(middle, uv).g, texture(wide, uv).b);
  vec2 inside = 1. - smoothstep(.4, .495, abs(uv - .5));
  result = vec4((1. - lit.r * lit.g * lit.b) * inside.x * inside.y);
}`;
