import { toLines } from '../../../../values/shader-source.js';
import { when, type MaterialChunk, type ProgramOptions } from '../../../material/index.js';
import { POINT_SIZE, TEXEL_READER } from '../../../mesh/index.js';
import { TILE_DATA } from '../tile.js';

export const ATLAS = 'gle_textAtlas';
/** The size of the atlas's texels, in uv. */
export const ATLAS_TEXEL = 'gle_textTexel';

/** The rectangle reaches beyond the glyphs, so that the pixels along their edges are drawn. */
const PLACE = `
int gle_root = int(${POINT_SIZE});
vec4 gle_box = gle_texel(gle_root, ${TILE_DATA.box}), gle_rest = gle_texel(gle_root, ${TILE_DATA.rest});
vec2 gle_ems = mix(gle_box.xy - .15, gle_box.zw + .15, gle_aUv);
gle_uv = (gle_ems - gle_box.xy) / (gle_box.zw - gle_box.xy);
gle_point = vec4(gle_rest.x * (gle_ems + vec2(0, gle_rest.y)), 0, 1);`;

/**
 * Finds the tile under a pixel, and averages the raster over the pixel. Texels and their bilinear filter already blur
 * as a box √3 texels wide does, so the taps spread over only what is left.
 */
const LOOK_UP = `
uniform sampler2D ${ATLAS}; uniform vec2 ${ATLAS_TEXEL};
vec4 gle_inkAt(int tile, vec2 at) {
  vec2 across = dFdx(at), up = dFdy(at);
  vec4 box = gle_texel(tile, ${TILE_DATA.box}), halves = gle_texel(tile, ${TILE_DATA.halves}), sum = vec4(0);
  for (int depth = 0; depth < 64 && halves.x > 0.; depth++) {
    tile = int((halves.z > 0. ? at.y : at.x) < halves.w ? halves.x : halves.y);
    halves = gle_texel(tile, ${TILE_DATA.halves});
  }
  vec4 toAtlas = gle_texel(tile, ${TILE_DATA.toAtlas}), texels = gle_texel(tile, ${TILE_DATA.texels});
  vec2 span = vec2(length(across * toAtlas.xy), length(up * toAtlas.xy)), taps = clamp(ceil(span / 1.5), 2., 8.);
  vec2 stride = sqrt(max(1. - 3. / (span * span), 0.) / (taps * taps - 1.)), margin = 1.5 / abs(toAtlas.xy);
  for (float row = .5; row < taps.y; row++)
    for (float column = .5; column < taps.x; column++) {
      vec2 offset = (vec2(column, row) - .5 * taps) * stride, tap = at + offset.x * across + offset.y * up;
      if (tap == clamp(tap, box.xy - margin, box.zw + margin))
        sum += textureLod(${ATLAS}, (texels.xy + round(64. * clamp(tap * toAtlas.xy + toAtlas.zw, vec2(.5), texels.zw - .5)) / 64.) * ${ATLAS_TEXEL}, 0.);
    }
  return sum / (taps.x * taps.y);
}`;

/** `blends` is false for a text that is opaque wherever it is drawn. */
export function textChunk(options: ProgramOptions, blends: boolean): MaterialChunk {
  return {
    key: 'text',
    usesAlpha: true,
    varyings: { gle_textAt: ['vec3', 'gle_ems, gle_root'] },
    beforeVaryings: PLACE,
    fragment: toLines(TEXEL_READER + LOOK_UP),
    // It is read once all the chunks are known, of which a later one may ask for linear light.
    get afterBase() {
      const decode = when(
        options.chunks.some(({ isLinear }) => isLinear),
        'toLinear',
      );
      return `int gle_root = int(gle_textAt.z + .5);
vec4 gle_ink = gle_inkAt(gle_root, gle_textAt.xy), gle_line = gle_texel(gle_root, ${TILE_DATA.outlineColor});
vec3 gle_own = gle_ink.rgb / max(gle_ink.a, 1e-5);
if (gle_texel(gle_root, ${TILE_DATA.rest}).z > 0.) surface.rgb = texel.rgb * ${decode}(gle_own);
else if (gle_own.r < 1.) {
  float filled = gle_own.r * surface.a, alpha = filled + (1. - gle_own.r) * gle_line.a, share = filled / max(alpha, 1e-5);
  surface = vec4(mix(${decode}(gle_line.rgb), surface.rgb, share), alpha);
  glow *= share;
}`;
    },
    atEnd: blends ? 'surface.a *= gle_ink.a;' : 'if (gle_ink.a < .5) discard;',
  };
}
