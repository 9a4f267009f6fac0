import { DEPTH_SIDE, LEVELS, NO_CASTER, SHADOW_MAPS } from './shadow-pyramid.js';

const SIDE = DEPTH_SIDE / 2;

/** At a `softness` of 1, the light's radius as a share of its distance. */
export const LARGEST_LIGHT = 0.25;

/** The radius, in texels, of the disc that blurs an edge as the filter's 4 × 4 taps do. */
const FILTER_RADIUS = 1.3;

/** A face of a point light's cube fades into the next from this share of the way to its edge. */
export const FACE_BLEND = 0.92;

/**
 * The share of a light that reaches the point `at` of a map, in texels of the finest level and 24-bit depth. `slope` is
 * the receiver's depth per texel. `spread` turns a caster's height above the point into the width of its penumbra.
 *
 * Each level, from coarse to fine, filters the casters whose penumbra is as wide as its filter, and a caster between two
 * levels is shared by both. So a leg's shadow stays sharp inside the penumbra of a table top. Where a higher caster hides
 * what is under it, the level before says how much of that is `open`. Levels that can have no casters are skipped: all
 * but those for the casters found, and for any too low to tell from the receiver, which `rise`s across each texel.
 *
 * The filter is a quadratic B-spline over pairs of texels, which weighs each cell of `DITHER_FILTER` equally. Taps off
 * the map read its rim, where there is only what reaches past the map, such as a roof.
 */
const FILTER = `
float filteredShadow(vec3 at, vec2 slope, float spread, int layer) {
  float passed = 1., open = 1., rise = .5 * (abs(slope.x) + abs(slope.y));
  int level = int(clamp(ceil(log2(max(at.z * spread, 1.))), 0., ${LEVELS - 1}.));
  for (float hides = 0.; level >= 0; hides = 1.) {
    if (any(greaterThan(abs(at.xy - ${SIDE / 2}.), vec2(${SIDE / 2} + (2 << level))))) break;
    float size = float(1 << level);
    vec2 first = floor(at.xy / size - 1.5), part = at.xy / size - 1.5 - first;
    vec2 before = .5 * (1. - part) * (1. - part), after = .5 * part * part;
    vec4 across = vec4(before.x, 1. - after.x, 1. - before.x, after.x), down = vec4(before.y, 1. - after.y, 1. - before.y, after.y);
    vec4 total = vec4(0), blocked = total, here = total, hidden = total, widest = total, nearest = vec4(${NO_CASTER});
    for (int tap = 0; tap < 16; tap++) {
      vec2 place = (first + vec2(tap & 3, tap >> 2) + .5) * size, onMap = clamp(place, .5, ${SIDE}. - .5);
      int from = place == onMap ? level : min(level, 1);
      uvec4 texel = texelFetch(${SHADOW_MAPS}, ivec3(ivec2(onMap) >> from, layer), from);
      vec4 depths = vec4(texel >> 8), shares = vec4(texel & 255u) * across[tap & 3] * down[tap >> 2];
      total += shares;
      nearest = min(nearest, depths);
      vec4 blocks = step(depths, vec4(min(at.z + min(dot(slope, onMap - at.xy), 0.) - rise * size - 2., ${NO_CASTER - 1}.)));
      vec4 widths = blocks * (at.z - depths) * (spread / size), variances = widths * widths / 3.;
      widest = max(widest, widths);
      shares *= blocks;
      blocked += shares;
      here += shares * clamp(4. * variances - 1. / 3., 0., 1.);
      hidden += shares * clamp(variances - 1. / 3., 0., 1.);
    }
    if (all(greaterThan(nearest, vec4(min(at.z + 2. * rise * size, ${NO_CASTER - 1}.))))) break;
    vec4 sums = vec4(1) * mat4(total, blocked, here, hidden);
    vec2 left = sums.x - sums.yz + hides * open * sums.w;
    passed *= (level > 0 ? left.y : left.x) / sums.x;
    if (left.x < 1e-5 * sums.x) return 0.;
    open = left.x / left.y;
    float next = max(sums.y > sums.z ? max(max(widest.x, widest.y), max(widest.z, widest.w)) : 0., 2. * rise * spread);
    level = min(level - 1, int(ceil(log2(max(next * size, 1.)))));
  }
  return passed;
}`;

/**
 * `rows` are those of the matrix from view space to the light's clip space. The depth that a map holds is linear in the
 * width of the penumbra, in perspective too. A surface that the light grazes is taken to face it a little.
 */
const THROUGH_MAP = `
float shadowIn(mat4 rows, vec4 point, vec3 toLight, float softness, int layer) {
  vec4 clip = point * rows;
  if (clip.w <= 0.) return 1.;
  vec3 at = clip.xyz / clip.w, normal = pointFaceNormal + toLight * max(.1 - dot(pointFaceNormal, toLight), 0.);
  vec3 x = rows[0].xyz - at.x * rows[3].xyz, y = rows[1].xyz - at.y * rows[3].xyz, z = rows[2].xyz - at.z * rows[3].xyz;
  vec3 alongX = cross(y, normal), alongY = cross(x, normal);
  const vec3 UNITS = vec3(${SIDE}, ${SIDE}, ${NO_CASTER});
  vec2 slope = vec2(dot(z, alongX) / dot(x, alongX), dot(z, alongY) / dot(y, alongY));
  float spread = softness * sqrt(abs(dot(cross(x, y), toLight))) / abs(dot(z, toLight));
  return filteredShadow((at * .5 + .5) * UNITS, slope * (UNITS.z / UNITS.x), spread * (${LARGEST_LIGHT} / ${FILTER_RADIUS} * UNITS.x / UNITS.z), layer);
}`;

/** `lens` is the light's softness, the two depth terms of its projection, and the width of a texel. */
export const SOFT_SHADOWS = `
precision highp int;
uniform highp usampler2DArray ${SHADOW_MAPS};
${FILTER}${THROUGH_MAP}
vec4 lifted(vec3 toLight, float texel) {
  float facing = clamp(dot(pointFaceNormal, toLight), 0., 1.);
  return vec4(gle_viewPosition + texel * (pointFaceNormal * 3. * (1. - facing) + toLight * 1.5), 1);
}
float beamShadow(mat4 toClip, vec4 lens, vec3 toLight, float distance, int layer) {
  return shadowIn(transpose(toClip), lifted(toLight, lens.w * distance), toLight, lens.x, layer);
}
float cubeShadow(mat4 toOffset, vec4 lens, vec3 toLight, float distance, int layer) {
  vec4 point = lifted(toLight, lens.w * distance);
  vec3 ray = (toOffset * point).xyz, size = abs(ray);
  vec3 weights = smoothstep(${FACE_BLEND}, 1., size / max(size.x, max(size.y, size.z)));
  mat4 rows = transpose(toOffset);
  float sum = 0., zoom = 2. / (${DEPTH_SIDE}. * lens.w);
  for (int axis = 0; axis < 3; axis++) {
    float way = sign(ray[axis]);
    vec4 depth = way * rows[axis];
    mat4 face = mat4(-way * zoom * rows[(axis + 1) % 3], zoom * rows[(axis + 2) % 3], lens.z * rows[3] - lens.y * depth, depth);
    if (weights[axis] > 0.) sum += weights[axis] * shadowIn(face, point, toLight, lens.x, layer + 2 * axis + int(way < 0.));
  }
  return sum / dot(weights, vec3(1));
}`;
