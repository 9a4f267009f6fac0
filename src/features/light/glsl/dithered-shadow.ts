import type { FragmentFilter } from '../../../glsl/program-types.js';

/**
 * An alpha-blended caster covers a share of the depth map's texels equal to its alpha, by a 4 × 4 Bayer pattern. A shadow's
 * filter weighs each of the 16 thresholds equally, so the shadow is even, with no grain.
 */
export const DITHER_FILTER: FragmentFilter = {
  key: 'dither',
  afterFragment: `ivec2 gle_cell = ivec2(gl_FragCoord);
gle_cell.x ^= gle_cell.y;
if (16. * gle_result.a < float(8 * (gle_cell.x & 1) + 4 * (gle_cell.y & 1) + (gle_cell.x & 2) + (gle_cell.y & 2) / 2) + .5) discard;`,
};
