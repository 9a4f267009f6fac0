// What the shaders of the effects share. Colours are premultiplied throughout.

import { COLOR_SPACES } from '../../../../glsl/lighting.js';

export const PEAK = `
float peak(vec3 light) { return max(light.r, max(light.g, light.b)); }
vec3 above(vec3 light, float level) { return light * max(1. - level / max(peak(light), 1e-6), 0.); }`;

/** Reads the picture so far, and writes the next. The canvas takes premultiplied colour, and other effects straight. */
export const EFFECT_PICTURE = `${COLOR_SPACES}${PEAK}
uniform bool isPremultiplied, isLast;
vec4 pictureAt(vec2 at) {
  vec4 shown = textureLod(source, at, 0.);
  return isPremultiplied ? shown : vec4(shown.rgb * shown.a, shown.a);
}
vec3 linearOf(vec4 shown) { return toLinear(shown.rgb / max(shown.a, 1e-4)) * shown.a; }
void show(vec4 shown) { result = isLast ? shown : vec4(shown.rgb / max(shown.a, 1e-4), shown.a); }`;

/**
 * Between the picture with its excess, and linear light. The tone curve has whitened what is very bright, so that takes
 * its hue from the excess. On the way back it is whitened again, and light that is brighter than its alpha covers more.
 */
export const EFFECT_LIGHT = `${EFFECT_PICTURE}
uniform highp sampler2D excess;
vec4 lightOf(vec4 shown, vec3 over) {
  vec3 base = linearOf(shown);
  float top = peak(over);
  return vec4(mix(base, over * peak(base) / max(top, 1e-6), min(top, 1.)) + over, shown.a);
}
vec4 lightAt(vec2 at) { return lightOf(pictureAt(at), textureLod(excess, at, 0.).rgb); }
vec4 shownOf(vec4 light) {
  float cover = clamp(max(light.a, peak(light.rgb)), 0., 1.);
  vec3 color = max(light.rgb, 0.) / max(cover, 1e-6);
  float top = max(peak(color), 1.);
  return cover * vec4(toSrgb(mix(vec3(1), color / top, 1. / (.15 * top + .85))), 1);
}`;

/** `lens` is four entries of the projection: the scales of x and y, and the scale and offset of z. */
export const EFFECT_DEPTH = `
uniform highp sampler2D depth;
uniform vec4 lens;
uniform bool isFlat;
float depthAt(ivec2 pixel) { return texelFetch(depth, clamp(pixel, ivec2(0), textureSize(depth, 0) - 1), 0).r; }
float distanceOf(float stored) {
  float z = 2. * stored - 1.;
  return isFlat ? (lens.w - z) / lens.z : lens.w / (z + lens.z);
}`;

/** An author's effect knows nothing of the excess. Each channel of it is dimmed as that effect dimmed the picture. */
export const DIMMED_EXCESS = `${EFFECT_PICTURE}
uniform highp sampler2D excess, earlier;
uniform bool wasPremultiplied;
void main() {
  vec4 then = texture(earlier, uv);
  if (!wasPremultiplied) then.rgb *= then.a;
  vec3 kept = min((linearOf(pictureAt(uv)) + 1e-4) / (linearOf(then) + 1e-4), 1.);
  result = vec4(texture(excess, uv).rgb * kept, 1);
}`;
