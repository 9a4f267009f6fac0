import { EFFECT_LIGHT, EFFECT_PICTURE } from './picture.js';

/** Authors' shaders read straight alpha. */
export const AUTHORS_LIGHT = `${EFFECT_LIGHT}
void main() {
  result = lightAt(uv);
  result.rgb /= max(result.a, 1e-4);
}`;

/** What the author drew. It is premultiplied before it is enlarged, so that clear texels leave no fringe. */
const DRAWN = `
uniform highp sampler2D drawn;
vec4 drawnHere() {
  vec2 place = uv * vec2(textureSize(drawn, 0)) - .5;
  vec4 sum = vec4(0);
  for (int i = 0; i < 4; i++) {
    vec2 corner = vec2(i & 1, i >> 1), nearness = 1. - abs(corner - fract(place));
    vec4 texel = texelFetch(drawn, clamp(ivec2(floor(place) + corner), ivec2(0), textureSize(drawn, 0) - 1), 0);
    texel = mix(vec4(0), min(texel, vec4(1e3, 1e3, 1e3, 1)), greaterThan(texel, vec4(0)));
    sum += nearness.x * nearness.y * vec4(texel.rgb * texel.a, texel.a);
  }
  return sum;
}`;

export const AUTHORS_ENLARGED = `${EFFECT_PICTURE}${DRAWN}
void main() { show(drawnHere()); }`;

/**
 * Brings the author's light back to the picture, or with `isExcess` to its excess. Antialiasing has mixed the colours of
 * an edge after tone mapping, which light alone cannot undo, so a pixel that the author left as it was keeps its colour.
 */
export const authorsResult = (isExcess: boolean): string => `${EFFECT_LIGHT}${DRAWN}
void main() {
  vec4 light = drawnHere(), was = lightAt(uv);
  float kept = 1. - smoothstep(.02, .8, distance(light, was) / max(peak(was.rgb), 1e-3));
  ${isExcess ? 'result = vec4(max(above(light.rgb, 1.) + kept * (texture(excess, uv).rgb - above(was.rgb, 1.)), 0.), 1);' : 'show(shownOf(light) + kept * (pictureAt(uv) - shownOf(was)));'}
}`;
