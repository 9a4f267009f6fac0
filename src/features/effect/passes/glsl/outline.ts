import { FILTER_PREFIX, type FragmentFilter } from '../../../../glsl/program-types.js';
import { EFFECT_PICTURE } from './picture.js';

/** The number of a draw's first mesh, and what each further instance adds to that. 0 is black, and 1 white. */
export const MASK_NUMBERS = `${FILTER_PREFIX}Numbers`;

/** Paints each number in a colour far from those of its neighbours, and from black. */
export const MASK_FILTER: FragmentFilter = {
  key: 'outline',
  vertex: `uniform vec2 ${MASK_NUMBERS}; flat out vec3 gle_maskColor;`,
  afterVertex: `
int gle_number = int(${MASK_NUMBERS}.x) + int(${MASK_NUMBERS}.y) * gl_InstanceID;
gle_maskColor = gle_number < 2 ? vec3(gle_number) : .25 + .75 * vec3(uint(gle_number) * uvec3(3518319155u, 2882110345u, 2360945575u) >> 24) / 255.;`,
  fragment: 'flat in vec3 gle_maskColor;',
  afterFragment: 'if (gle_result.a < .02) discard; gle_result = vec4(gle_maskColor, 1);',
};

/**
 * Finds the pixels that an edge of the mask crosses, and where in the pixel it does. Antialiasing has shared the edge's
 * contrast among the pixels beside it, so the edge is at the centroid of their differences. Where it crosses both
 * axes, the point kept is the foot of the perpendicular.
 */
export const OUTLINE_EDGES = `
vec3 maskAt(ivec2 aside) { return texelFetch(source, clamp(ivec2(gl_FragCoord.xy) + aside, ivec2(0), textureSize(source, 0) - 1), 0).rgb; }
vec2 crossing(ivec2 axis) {
  vec2 sum = vec2(0);
  float beside = 0.;
  for (int i = -2; i < 2; i++) {
    float contrast = distance(maskAt(i * axis), maskAt((i + 1) * axis));
    sum += contrast * vec2(float(i) + .5, 1);
    if (i == -1 || i == 0) beside += contrast;
  }
  return beside > .01 ? vec2(sum.x / sum.y, sum.y) : vec2(0);
}
void main() {
  vec2 across = crossing(ivec2(1, 0)), up = crossing(ivec2(0, 1));
  float strongest = max(across.y, up.y);
  vec2 offset = across.y > up.y ? vec2(across.x, 0) : vec2(0, up.x);
  if (min(across.y, up.y) > .8 * strongest) offset = across.x * up.x * vec2(up.x, across.x) / (across.x * across.x + up.x * up.x + 1e-6);
  result = vec4((offset * 64. + 128.) / 255., 0, strongest > 0.);
}`;

const NEAREST_EDGE = `
uniform highp sampler2D edges;
uniform int reach;
vec4 nearestEdge(ivec2 axis) {
  vec4 best = vec4(0, 0, 0, 1e3);
  for (int i = -reach; i <= reach; i++) {
    ivec2 pixel = ivec2(gl_FragCoord.xy) + i * axis;
    if (pixel != clamp(pixel, ivec2(0), textureSize(edges, 0) - 1)) continue;
    vec4 edge = texelFetch(edges, pixel, 0);
    vec3 steps = round(255. * edge.xyz) - 128.;
    float along = axis.x == 1 ? float(i) : steps.z;
    float away = length(steps.xy / 64. + vec2(along, i * axis.y));
    if (edge.a > .5 && away < best.w) best = vec4(edge.xy, (along + 128.) / 255., away);
  }
  return best;
}`;

/** The nearest edge in each pixel's row: its place in its pixel, and how many pixels along that is. */
export const OUTLINE_ROWS = `${NEAREST_EDGE}
void main() {
  vec4 best = nearestEdge(ivec2(1, 0));
  result = vec4(best.xyz, best.w < 1e3);
}`;

/** Draws where the nearest edge of all is within `spread`. With `isOutside`, what the mask covers is left clear. */
export const OUTLINE_DRAW = `${EFFECT_PICTURE}${NEAREST_EDGE}
uniform highp sampler2D mask;
uniform vec4 color;
uniform float spread;
uniform bool isOutside;
void main() {
  float away = nearestEdge(ivec2(0, 1)).w;
  float cover = clamp(spread + .5 - away, 0., 1.) - clamp(.5 - spread - away, 0., 1.);
  if (isOutside) cover = max(cover - texture(mask, uv).g, 0.);
  show(mix(pictureAt(uv), vec4(color.rgb, 1), color.a * cover));
}`;
