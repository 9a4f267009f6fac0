import { EFFECT_DEPTH, EFFECT_LIGHT } from './picture.js';

/** Occlusion is found for one pixel in each square of `stride`, within `reach` pixels. */
const GRID = `${EFFECT_DEPTH}
uniform int stride;
uniform float reach;
ivec2 pixelOf(ivec2 texel) { return texel * stride + stride / 2; }
float pixelSize(float away) { return 2. * (isFlat ? 1. : away) / lens.y / float(textureSize(depth, 0).y); }
vec2 slopeAt(ivec2 pixel, int apart) {
  float here = depthAt(pixel);
  vec2 after = vec2(depthAt(pixel + ivec2(apart, 0)), depthAt(pixel + ivec2(0, apart))) - here;
  vec2 before = here - vec2(depthAt(pixel - ivec2(apart, 0)), depthAt(pixel - ivec2(0, apart)));
  vec2 isSteeper = step(abs(before), abs(after));
  isSteeper = mix(isSteeper, vec2(0), lessThan(pixel, ivec2(apart)));
  isSteeper = mix(isSteeper, vec2(1), greaterThanEqual(pixel + apart, textureSize(depth, 0)));
  return mix(after, before, isSteeper) / float(apart);
}`;

/**
 * The share of the sky, weighted by cosine, that the horizons leave open: Jimenez and others, "Practical Realtime
 * Strategies for Accurate Indirect Occlusion". Each pixel of a 4 by 4 tile takes other slices and steps. What lies in the
 * surface's own plane is never a horizon, so open ground stays exactly as it was.
 */
export const OCCLUSION_HORIZONS = `${GRID}
const int SLICES = 3, STEPS = 6;
const float QUARTER = 1.5707963;
vec3 pointAt(vec2 pixel, float stored) {
  float away = distanceOf(stored);
  return vec3(((2. * pixel + 1.) / vec2(textureSize(depth, 0)) - 1.) / lens.xy * (isFlat ? 1. : away), -away);
}
float arc(float horizon, float tilt) { return cos(tilt) + 2. * horizon * sin(tilt) - cos(2. * horizon - tilt); }
void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy), pixel = min(pixelOf(texel), textureSize(depth, 0) - 1);
  float stored = depthAt(pixel);
  result = vec4(1);
  if (stored == 1.) return;
  vec2 at = vec2(pixel), slope = 4. * slopeAt(pixel, stride);
  vec3 point = pointAt(at, stored), toEye = isFlat ? vec3(0, 0, 1) : normalize(-point);
  float radius = reach * pixelSize(-point.z);
  vec3 across = (pointAt(at + vec2(4, 0), stored + slope.x) - point) / radius;
  vec3 normal = normalize(cross(across, (pointAt(at + vec2(0, 4), stored + slope.y) - point) / radius));
  if (dot(normal, toEye) < 0.) normal = -normal;
  int turn = (texel.x + texel.y & 3) * 4 + (texel.x & 3);
  float shift = (float(turn * 7 & 15) + .5) / 16., open = 0., hidden = 0.;
  for (int slice = 0; slice < SLICES; slice++) {
    float angle = 2. * QUARTER * (float(slice) + float(turn) / 16.) / float(SLICES);
    vec3 way = vec3(cos(angle), sin(angle), 0), axis = normalize(cross(way, toEye));
    vec3 inSlice = normal - axis * dot(normal, axis);
    float weight = length(inSlice), tilt = atan(dot(inSlice, cross(toEye, axis)), dot(inSlice, toEye));
    for (float side = -1.; side < 2.; side += 2.) {
      float lowest = tilt + side * QUARTER, level = cos(lowest), highest = level;
      for (int i = 0; i < STEPS; i++) {
        float along = (float(i) + shift) / float(STEPS);
        ivec2 other = clamp(pixel + ivec2(round(side * way.xy * (1.5 + along * along * 1.3 * reach))), ivec2(0), textureSize(depth, 0) - 1);
        float behind = depthAt(other);
        vec3 ray = (pointAt(vec2(other), behind) - point) / radius;
        float span = max(length(ray), 1e-6);
        float counts = clamp(3. - 2. * span, 0., 1.) * smoothstep(.1, .25, dot(ray, normal) / span);
        if (behind < 1.) highest = max(highest, mix(level, dot(ray, toEye) / span, counts));
      }
      open += weight * arc(lowest, tilt);
      hidden += weight * (arc(lowest, tilt) - arc(side * acos(min(highest, 1.)), tilt)) * float(highest > level);
    }
  }
  result = vec4(1. - hidden / max(open, 1e-4));
}`;

/** Averages the tile of slices along one axis, over the texels that lie in the same plane. */
export const OCCLUSION_BLUR = `${GRID}
uniform ivec2 axis;
void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy), pixel = pixelOf(texel);
  float stored = depthAt(pixel), slope = dot(slopeAt(pixel, stride), vec2(axis * stride));
  float tolerance = pixelSize(distanceOf(stored)) * max(.2 * reach, 6. * float(stride));
  vec2 sum = vec2(0);
  for (int i = -3; i < 4; i++) {
    ivec2 other = clamp(texel + i * axis, ivec2(0), textureSize(source, 0) - 1);
    float miss = abs(distanceOf(depthAt(pixelOf(other))) - distanceOf(stored + float(i) * slope));
    sum += vec2(texelFetch(source, other, 0).r, 1) * float(4 - abs(i)) * (i == 0 ? 1. : max(1. - miss / tolerance, 0.));
  }
  result = vec4(sum.x / sum.y);
}`;

/**
 * Enlarges the occlusion without crossing edges, and dims the light. Antialiasing has mixed a silhouette's pixels with
 * what is beside them, so they share its occlusion too. What shines by itself is not dimmed.
 */
export const OCCLUSION_DARKEN = `${EFFECT_LIGHT}${GRID}
uniform highp sampler2D openness;
uniform float power;
float opennessAt(ivec2 pixel) {
  float stored = depthAt(pixel), away = distanceOf(stored);
  vec2 place = vec2(pixel - stride / 2) / float(stride), sum = vec2(0);
  for (int i = 0; i < 4; i++) {
    vec2 corner = vec2(i & 1, i >> 1), nearness = 1. - abs(corner - fract(place));
    ivec2 texel = clamp(ivec2(floor(place) + corner), ivec2(0), textureSize(openness, 0) - 1);
    float miss = abs(distanceOf(depthAt(pixelOf(texel))) - away) / pixelSize(away) / float(4 * stride);
    sum += vec2(texelFetch(openness, texel, 0).r, 1) * (nearness.x * nearness.y + .001) / (1. + min(miss * miss, 1e6));
  }
  return stored == 1. ? 1. : sum.x / sum.y;
}
void main() {
  vec4 shown = pictureAt(uv);
  ivec2 pixel = ivec2(gl_FragCoord.xy), beside = pixel;
  float away = distanceOf(depthAt(pixel)), widest = 8. * pixelSize(away), open = opennessAt(pixel);
  for (int i = 1; i < 9; i += 2) {
    ivec2 other = pixel + ivec2(i % 3, i / 3) - 1;
    float gap = abs(distanceOf(depthAt(other)) - away);
    if (gap > widest) { widest = gap; beside = other; }
  }
  if (beside != pixel) open = min(open, mix(open, opennessAt(beside), .5));
  float kept = pow(max(open, 1e-4), power * max(1. - peak(texture(excess, uv).rgb), 0.));
  show(shown.a * vec4(toSrgb(linearOf(shown) / max(shown.a, 1e-4) * kept), 1));
}`;
