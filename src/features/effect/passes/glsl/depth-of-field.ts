// The blur is drawn with a texel for each square of `stride` pixels. A circle of confusion is a radius in those texels,
// and is negative in front of what is sharp.

import { EFFECT_DEPTH, EFFECT_LIGHT } from './picture.js';

/** The greatest radius, in front. Behind, it is at most half of this. */
export const WIDEST_CIRCLE = 12;

/** A thin lens. `sharp` is the nearest and farthest distance in focus, and `farthest` the radius at infinity. */
const LENS = `${EFFECT_DEPTH}
uniform vec2 sharp;
uniform float farthest;
uniform int stride;
float circleOf(float stored) {
  if (stored == 1.) return farthest;
  float away = max(distanceOf(stored), 1e-3 * sharp.x);
  return farthest * max(1. - clamp(away, sharp.x, sharp.y) / away, -2.);
}`;

const CIRCLES = `
uniform highp sampler2D circles;
ivec2 within(ivec2 texel) { return clamp(texel, ivec2(0), textureSize(circles, 0) - 1); }
float circleAt(ivec2 texel) { return (255. * texelFetch(circles, within(texel), 0).r - 128.) / 10.; }`;

/** Each texel has the circle of its nearest pixel. The pixels around count too, since antialiasing has mixed into them. */
export const FOCUS_CIRCLES = `${LENS}
void main() {
  float nearest = 1.;
  for (int y = -1; y <= stride; y++) for (int x = -1; x <= stride; x++)
    nearest = min(nearest, depthAt(ivec2(gl_FragCoord.xy) * stride + ivec2(x, y)));
  result = vec4(10. * circleOf(nearest) + 128.) / 255.;
}`;

export const FOCUS_SHRINK = `${EFFECT_LIGHT}
uniform int stride;
uniform vec2 size;
void main() {
  result = vec4(0);
  for (int y = 0; y < stride; y++) for (int x = 0; x < stride; x++)
    result += lightAt((vec2(ivec2(gl_FragCoord.xy) * stride + ivec2(x, y)) + .5) / size) / float(stride * stride);
}`;

/** The widest circle in front, for each tile. It tells how far from a texel its blur can come. */
export const FOCUS_TILES = `${CIRCLES}
void main() {
  float widest = 0.;
  for (int y = 0; y < ${WIDEST_CIRCLE}; y++) for (int x = 0; x < ${WIDEST_CIRCLE}; x++)
    widest = max(widest, -circleAt(ivec2(gl_FragCoord.xy) * ${WIDEST_CIRCLE} + ivec2(x, y)));
  result = vec4(widest / ${WIDEST_CIRCLE}.);
}`;

/**
 * What is in front of a texel spreads over it, each point evenly across its own circle. What that leaves uncovered
 * shows the mean of the texel's own circle. So a sharp thing never bleeds into the blur behind it, and a blurred thing
 * has a soft edge over what is sharp. With `isCover`, the result is how much is covered, where that matters.
 */
export const focusGather = (isCover: boolean): string => `${CIRCLES}
uniform highp sampler2D tiles;
void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  float own = circleAt(texel), widest = 0., cover = 0., count = 0.;
  for (int i = 0; i < 9; i++) {
    ivec2 tile = clamp(texel / ${WIDEST_CIRCLE} + ivec2(i % 3, i / 3) - 1, ivec2(0), textureSize(tiles, 0) - 1);
    widest = max(widest, ${WIDEST_CIRCLE}. * texelFetch(tiles, tile, 0).r);
  }
  widest = ${isCover ? 'abs(own) > 2. ? 0. : widest' : 'max(widest, abs(own))'} + .5;
  vec4 front = vec4(0), back = vec4(0);
  for (int y = -int(widest); y <= int(widest); y++) {
    int across = int(sqrt(widest * widest - float(y * y)));
    for (int x = -across; x <= across; x++) {
      float circle = circleAt(texel + ivec2(x, y)), radius = max(abs(min(circle, own)), .5);
      float share = clamp(radius + .5 - length(vec2(x, y)), 0., 1.);
      vec4 light = ${isCover ? 'vec4(0)' : 'texelFetch(source, within(texel + ivec2(x, y)), 0)'};
      if (circle < own) {
        share /= 3.1416 * (radius * radius + .083);
        front += share * light;
        cover += share;
      } else {
        back += share * light;
        count += share;
      }
    }
  }
  result = ${isCover ? 'vec4(cover)' : 'front / max(cover, 1.) + back / count * max(1. - cover, 0.)'};
}`;

/**
 * Enlarges the blur, and fades to it from the sharp picture. A blurred pixel takes nothing from a sharp texel beside it.
 * With `isExcess`, the result is the excess of the new picture.
 */
export const focusMix = (isExcess: boolean): string => `${EFFECT_LIGHT}${LENS}${CIRCLES}
uniform highp sampler2D blurred, covers;
void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float nearest = min(min(depthAt(pixel), depthAt(pixel + ivec2(1, 0))), min(depthAt(pixel - ivec2(1, 0)), depthAt(pixel + ivec2(0, 1))));
  float own = abs(circleOf(min(nearest, depthAt(pixel - ivec2(0, 1))))), count = 0., cover = 0.;
  vec2 place = gl_FragCoord.xy / float(stride) - .5;
  vec4 light = vec4(0);
  for (int i = 0; i < 4; i++) {
    vec2 corner = vec2(i & 1, i >> 1), nearness = 1. - abs(corner - fract(place));
    ivec2 texel = within(ivec2(floor(place) + corner));
    float covered = min(4. * texelFetch(covers, texel, 0).r, 1.), share = nearness.x * nearness.y;
    cover += share * covered;
    share *= max(smoothstep(.2, .8, (abs(circleAt(texel)) + .1) / (min(own, 2.) + .1)), covered);
    light += share * texelFetch(blurred, texel, 0);
    count += share;
  }
  light /= max(count, 1e-6);
  float amount = mix(smoothstep(.4 / float(stride), 1., own), 1., cover) * min(20. * count, 1.);
  ${isExcess ? 'result = vec4(mix(texture(excess, uv).rgb, above(light.rgb, 1.), amount), 1);' : 'show(mix(pictureAt(uv), shownOf(light), amount));'}
}`;
