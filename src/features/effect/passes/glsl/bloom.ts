import { EFFECT_PICTURE } from './picture.js';

/** Halves a picture with a 6 by 6 binomial filter. It keeps the energy of every texel, so moving lights do not flicker. */
export const BLOOM_HALVE = `
uniform vec2 size;
vec3 read(float x, float y) { return textureLod(source, (2. * gl_FragCoord.xy + vec2(x, y) * 5. / 3.) / size, 0.).rgb; }
vec3 row(float y) { return .625 * read(0., y) + .1875 * (read(-1., y) + read(1., y)); }
void main() { result = vec4(.625 * row(0.) + .1875 * (row(-1.) + row(1.)), 1); }`;

/** For a threshold other than white. Below it, part of the picture itself glows. */
export const BLOOM_THRESHOLD = `${EFFECT_PICTURE}
uniform highp sampler2D excess;
uniform float threshold;
void main() {
  vec3 over = texture(excess, uv).rgb;
  result = vec4(above(over, max(threshold - 1., 0.)) + above(linearOf(pictureAt(uv)), threshold), 1);
}`;

/**
 * Adds a level's share to the sum of the coarser ones, which a tent filter enlarges. The tent covers 4 by 4 texels,
 * with weights of 1, 5, 7 and 3 sixteenths or their reverse, so each filtered read can stand for four.
 */
export const BLOOM_GATHER = `
uniform highp sampler2D coarser;
uniform vec2 shares;
void main() {
  vec2 size = vec2(textureSize(coarser, 0));
  vec2 middle = floor(.5 * gl_FragCoord.xy) + .5;
  vec2 side = sign(.5 * gl_FragCoord.xy - middle);
  vec2 near = (middle - side * .3) / size, far = (middle + side * 7. / 6.) / size;
  vec3 sum = mix(
    mix(textureLod(coarser, near, 0.).rgb, textureLod(coarser, vec2(far.x, near.y), 0.).rgb, .375),
    mix(textureLod(coarser, vec2(near.x, far.y), 0.).rgb, textureLod(coarser, far, 0.).rgb, .375),
    .375);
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
