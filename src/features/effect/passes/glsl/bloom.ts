import { EFFECT_PICTURE } from './picture.js';

/** Halves a picture with a 6 by 6 binomial filter. It keeps the energy of every texel, so moving lights do not flicker. */
const HALVE = `
void main() {
  vec3 sum = vec3(0);
  for (int y = -1; y < 2; y++) for (int x = -1; x < 2; x++)
    sum += (x == 0 ? .625 : .1875) * (y == 0 ? .625 : .1875) * read((2. * gl_FragCoord.xy + vec2(x, y) * 5. / 3.) / size);
  result = vec4(sum, 1);
}`;

export const BLOOM_HALVE = `
uniform vec2 size;
vec3 read(vec2 at) { return textureLod(source, at, 0.).rgb; }${HALVE}`;

/** For a threshold other than white. Below it, part of the picture itself glows. */
export const BLOOM_THRESHOLD = `${EFFECT_PICTURE}
uniform highp sampler2D excess;
uniform float threshold;
void main() {
  vec3 over = texture(excess, uv).rgb;
  result = vec4(above(over, max(threshold - 1., 0.)) + above(linearOf(pictureAt(uv)), threshold), 1);
}`;

/** Adds a level's share to the sum of the coarser ones, which a tent filter enlarges. */
export const BLOOM_GATHER = `
uniform highp sampler2D coarser;
uniform vec2 shares;
void main() {
  vec2 size = vec2(textureSize(coarser, 0));
  vec3 sum = vec3(0);
  for (int y = -1; y < 2; y++) for (int x = -1; x < 2; x++)
    sum += (x == 0 ? .5 : .25) * (y == 0 ? .5 : .25) * textureLod(coarser, (.5 * gl_FragCoord.xy + vec2(x, y)) / size, 0.).rgb;
  result = vec4(shares.x * texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb + shares.y * sum, 1);
}`;

/**
 * The glow exposes the picture further, as it would a film: it adds linearly to what is dark, and never clips. Over the
 * page it covers as much as its brightest channel, so it darkens no colour of its own, and it fades towards the
 * canvas's edge, which would otherwise show. Noise of less than half a step hides the bands of 8 bits.
 */
export const BLOOM_ADD = `${EFFECT_PICTURE}
uniform highp sampler2D glow;
uniform vec2 toGlow, margin;
void main() {
  vec4 shown = pictureAt(uv);
  vec3 added = 1. - exp(-textureLod(glow, uv * toGlow, 0.).rgb);
  vec2 inside = smoothstep(vec2(0), margin, min(uv, 1. - uv));
  float fade = mix(inside.x * inside.y, 1., shown.a);
  float noise = (fract(52.98292 * fract(dot(gl_FragCoord.xy, vec2(.06711056, .00583715)))) - .5) * min(peak(added) * 20., .0035);
  vec3 color = mix(shown.rgb, toSrgb(mix(toLinear(shown.rgb), vec3(1), added)) + noise, fade);
  float cover = mix(shown.a, 1., fade * (toSrgb(vec3(peak(added))).r + noise));
  show(vec4(color, max(cover, min(peak(color), 1.))));
}`;
