import { COLOR_RANGE, HARMONIC_UNIT, INDEX_BITS, LOG_SCALE_RANGE } from '../record.js';

/**
 * For each placement: three rows of its model-view matrix, the eye, its colour, then its first record, its first
 * harmonics, its flags and its number of planes, and last up to 18 planes.
 */
export const PLACEMENT_TEXELS = 24;

/** Uniforms are faster to read than a texture. */
const ONE_PLACEMENT = `
uniform vec4 placed[${PLACEMENT_TEXELS}];
vec4 placedAt(int placement, int texel) {
  return placed[texel];
}`;

const MANY_PLACEMENTS = `
vec4 placedAt(int placement, int texel) {
  return uintBitsToFloat(placed(${PLACEMENT_TEXELS} * placement + texel));
}`;

/** The real spherical harmonics of degrees 1 to 3, with the Condon-Shortley phase, in the order of every format. */
const HARMONICS = `
vec4 signedBytes(uint word) {
  return vec4(ivec4(uvec4(word) << uvec4(24, 16, 8, 0)) >> 24);
}
vec3 viewColor(int splat, vec3 way) {
  float x = way.x, y = way.y, z = way.z, xx = x * x, yy = y * y, zz = z * z, tilt = 5. * zz - 1.;
  vec4 a = vec4(-.4886025 * y, .4886025 * z, -.4886025 * x, 1.0925484 * x * y);
  vec4 b = vec4(-1.0925484 * y * z, .3153916 * (3. * zz - 1.), -1.0925484 * x * z, .5462742 * (xx - yy));
  vec4 c = vec4(-.5900436 * y * (3. * xx - yy), 2.8906114 * x * y * z, -.4570458 * y * tilt, .3731763 * z * (tilt - 2.));
  vec3 d = vec3(-.4570458 * x * tilt, 1.4453057 * z * (xx - yy), -.5900436 * x * (xx - 3. * yy));
  vec3 color;
  for (int channel = 0; channel < 3; channel++) {
    uvec4 words = harmonics(3 * splat + channel);
    vec4 last = signedBytes(words.w);
    color[channel] = last.w * (dot(a, signedBytes(words.x)) + dot(b, signedBytes(words.y)) + dot(c, signedBytes(words.z)) + dot(d, last.xyz));
  }
  return color / ${HARMONIC_UNIT}.;
}`;

const NO_HARMONICS = `
vec3 viewColor(int splat, vec3 way) {
  return vec3(0);
}`;

/** Each splat is a quad along the axes of its projected ellipse, which ends where its alpha falls to `least`. */
const PLACE = `
uniform mat4 projection;
uniform vec2 size;
uniform float least;
out vec2 offset;
flat out vec4 paint;

vec3 decode(uint x, uint y, uint z) {
  return (vec3(uvec3(x, y, z) & 65535u) - 32768.) / 32767.;
}

vec4 place(int quad, vec2 corner) {
  const vec4 hidden = vec4(0, 0, 2, 1);
  uint entry = order(quad >> 2)[quad & 3];
  int placement = int(entry >> ${INDEX_BITS}), index = int(entry) & ${2 ** INDEX_BITS - 1};
  vec4 facts = placedAt(placement, 5), tint = placedAt(placement, 4);
  int record = 2 * (int(facts.x) + index), flags = int(facts.z);
  uvec4 first = records(record), second = records(record + 1);
  vec4 position = vec4(uintBitsToFloat(first.xyz), 1);
  float alpha = tint.a * float(second.x >> 16) / 65535.;
  for (int plane = 0; plane < int(facts.w); plane++)
    if (dot(placedAt(placement, 6 + plane), position) < 0.) alpha = 0.;
  mat3x4 rows = mat3x4(placedAt(placement, 0), placedAt(placement, 1), placedAt(placement, 2));
  vec4 clip = projection * vec4(position * rows, 1);
  if (alpha <= least || clip.w <= 0.) return hidden;
  vec3 center = clip.xyz / clip.w;

  // How pixels change with the splat's own axes. Far off screen a projection is not near linear, hence the clamp.
  mat4 byRow = transpose(projection);
  vec2 bounded = clamp(center.xy, -1.3, 1.3), pixels = .5 * size / clip.w;
  vec3 across = (rows * (byRow[0] - bounded.x * byRow[3]).xyz).xyz * pixels.x;
  vec3 up = (rows * (byRow[1] - bounded.y * byRow[3]).xyz).xyz * pixels.y;
  vec3 turn = decode(second.z >> 16, second.w, second.w >> 16);
  float grow = 2. / (1. + dot(turn, turn));
  vec3 axis = -grow * turn, scale = exp(${LOG_SCALE_RANGE}. * decode(second.y, second.y >> 16, second.z));
  across = scale * (across + 2. * cross(axis, cross(axis, across) + (grow - 1.) * across));
  up = scale * (up + 2. * cross(axis, cross(axis, up) + (grow - 1.) * up));

  // The covariance in pixels, blurred by 0.3 as in training. The cross product keeps a thin splat's determinant exact.
  float xx = dot(across, across), xy = dot(across, up), yy = dot(up, up);
  vec3 normal = cross(across, up);
  float sharp = dot(normal, normal), blurred = sharp + .3 * (xx + yy) + .09;
  if ((flags & 1) != 0) alpha *= sqrt(sharp / blurred);
  if (alpha <= least) return hidden;
  float lean = .5 * (xx - yy), spread = length(vec2(lean, xy)), major = .5 * (xx + yy) + .3 + spread;
  vec2 along = normalize(lean < 0. ? vec2(xy, spread - lean) : vec2(spread + lean + 1e-9, xy));
  offset = corner * min(sqrt(2. * log(alpha / least)), 3.);
  vec2 sides = offset * min(sqrt(vec2(major, blurred / major)), size.x + size.y);

  vec3 color = ${COLOR_RANGE}. * decode(first.w, first.w >> 16, second.x);
  vec4 eye = placedAt(placement, 3);
  if (facts.y >= 0.) color += viewColor(int(facts.y) + index, normalize(position.xyz * eye.w - eye.xyz));
  color = clamp(color, 0., 1.);
  if (flags > 1) color = mix(12.92 * color, 1.055 * pow(color, vec3(1. / 2.4)) - .055, step(.0031308, color));
  paint = vec4(color * tint.rgb, alpha);
  // The near and far planes are fitted to the subject, and must not cut what lies around it.
  return vec4(center.xy + 2. * (sides.x * along + sides.y * vec2(-along.y, along.x)) / size, clamp(center.z, -.999999, .999999), 1);
}`;

const FRAGMENT = `
uniform float least;
in vec2 offset;
flat in vec4 paint;
void main() {
  float squared = dot(offset, offset), alpha = paint.a * exp(-.5 * squared);
  if (alpha < least || squared > 9.) discard;
  result = vec4(paint.rgb, alpha);
}`;

export const splatShader = (
  isSingle: boolean,
  hasHarmonics: boolean,
): { vertex: string; fragment: string } => ({
  vertex: (isSingle ? ONE_PLACEMENT : MANY_PLACEMENTS) + (hasHarmonics ? HARMONICS : NO_HARMONICS) + PLACE,
  fragment: FRAGMENT,
});
