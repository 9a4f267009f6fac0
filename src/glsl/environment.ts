import { COLOR_SPACES } from './lighting.js';

// A prefiltered panorama is an atlas of equirectangular tiles, one for each roughness level. The roughest reflection
// equals diffuse irradiance, so the last tile serves for both.
//
// A tile has texels on both poles and on both sides of the seam. A lookup therefore never wraps or strays into the next
// tile, and every longitude gives the same light straight up, which is where a floor's normal points.

/** Each tile's corner, and its texels around the equator. A tile is `around + 1` wide and `around / 2 + 1` high. */
export const TILES: readonly (readonly [x: number, y: number, around: number])[] = [
  [0, 0, 1024],
  [0, 513, 512],
  [513, 513, 256],
  [513, 642, 256],
  [770, 513, 128],
  [770, 578, 64],
  [770, 611, 64],
  [770, 644, 64],
];
export const ATLAS_SIZE = { width: 1025, height: 771 };

/** GGX's alpha, the square of the roughness, doubles from each tile to the next. The first tile is a mirror's. */
export const alphaAt = (level: number): number => 2 ** (level + 1 - TILES.length);

/** The middle of a panorama faces +x, as in three.js. `atan(0, 0)` is undefined, and SwiftShader gets `atan(-0, 1)` wrong. */
const PANORAMA_UV = `
vec2 panoramaUv(vec3 ray) {
  ray += 1e-9;
  return vec2(atan(ray.z, ray.x) / 6.2831853, atan(ray.y, length(ray.xz)) / 3.1415927) + .5;
}`;

/** Tiles are mixed in proportion to 1 / alpha, which errs about equally in a highlight's peak and in its tail. */
export const PANORAMA_LOOKUP = `${PANORAMA_UV}
const vec3 TILES[] = vec3[](${TILES.map((tile) => `vec3(${tile.join()})`).join()});
vec3 tileLight(sampler2D atlas, vec2 uv, int level) {
  vec3 tile = TILES[min(level, ${TILES.length - 1})];
  return textureLod(atlas, (tile.xy + .5 + uv * vec2(1, .5) * tile.z) / vec2(${ATLAS_SIZE.width}, ${ATLAS_SIZE.height}), 0.).rgb;
}
vec3 mattLight(sampler2D atlas, vec3 normal) { return tileLight(atlas, panoramaUv(normal), ${TILES.length - 1}); }
vec3 mirroredLight(sampler2D atlas, vec3 ray, float roughness) {
  float steps = roughness * roughness / ${alphaAt(1)}, level = steps < 1. ? steps : 1. + log2(steps);
  vec2 uv = panoramaUv(ray);
  return mix(tileLight(atlas, uv, int(level)), tileLight(atlas, uv, int(level) + 1), 2. - exp2(1. - fract(level)));
}`;

/** Decodes a panorama to linear light. The clamp leaves sums some room below the largest half float. */
export const TO_LINEAR_PANORAMA = `${COLOR_SPACES}
uniform bool isSrgb;
void main() {
  vec3 color = texture(source, uv).rgb;
  result = vec4(min(isSrgb ? toLinear(color) : color, 65e3), 1);
}`;

/**
 * For shaders that fill a tile of `size` texels: the `place` of this texel on the panorama, and the light at a place.
 * `inset` is 1 if the source is laid out as a tile, and 0 for a plain panorama, of which mipmap `level` is read.
 */
const TILE_FILLING = `${PANORAMA_UV}
uniform vec2 size;
uniform float inset, level;
vec2 place() {
  vec2 texel = floor(uv * size);
  return vec2(texel.y == 0. || texel.y == size.y - 1. ? 0. : texel.x, texel.y) / (size - 1.);
}
vec3 rayAt(vec2 at) {
  vec2 angles = (at - .5) * vec2(6.2831853, 3.1415927);
  return vec3(cos(angles.y) * cos(angles.x), sin(angles.y), cos(angles.y) * sin(angles.x));
}
vec4 lightAt(vec2 at) { return vec4(textureLod(source, at + inset * (.5 - at) / vec2(textureSize(source, 0)), level).rgb, 1); }`;

export const COPY_TILE = `${TILE_FILLING}
uniform float share;
void main() { result = vec4(lightAt(place()).rgb, share); }`;

/** A Gaussian blur, by hexagonal taps `deviation` radians apart. The source must be smooth at half that spacing. */
export const BLUR_TILE = `${TILE_FILLING}
uniform float deviation;
void main() {
  vec3 normal = rayAt(place()), east = rayAt(vec2(place().x + .25, .5)), north = cross(east, normal);
  vec4 sum = lightAt(place());
  for (float i = 0.; i < 18.; i++) {
    float ring = floor(i / 6.), reach = sqrt(1. + ring * (2.5 - .5 * ring)), turn = (i + .5 * ring) * 1.0471976;
    vec3 aside = east * cos(turn) + north * sin(turn);
    sum += exp(-.5 * reach * reach) * lightAt(panoramaUv(normal * cos(reach * deviation) + aside * sin(reach * deviation)));
  }
  result = sum / sum.a;
}`;

/** Convolves with the GGX lobe. Every texel uses the same Fibonacci sphere points, so the result has no noise. */
export const CONVOLVE_TILE = `${TILE_FILLING}
uniform float alpha, points;
void main() {
  vec3 normal = rayAt(place());
  vec4 sum = vec4(0);
  for (float i = .5; i < points; i++) {
    vec2 at = vec2(fract(i * .618034), .5 + asin(2. * i / points - 1.) / 3.1415927);
    float facing = dot(normal, rayAt(at)), lobe = (.5 + .5 * facing) * (alpha * alpha - 1.) + 1.;
    if (facing > 0.) sum += facing / (lobe * lobe) * lightAt(at);
  }
  result = sum / sum.a;
}`;
