import type { FragmentFilter } from '../../../glsl/program-source.js';

/**
 * A translucent caster fills as large a share of the shadow map's texels as its alpha. The texels have 13 thresholds,
 * laid out so that the 13 taps that soften a shadow always meet each one once. The shadow is therefore even, with no grain.
 */
export const DITHER_FILTER: FragmentFilter = {
  key: 'dither',
  afterFragment:
    'if (13. * gle_result.a < float((3 * int(gl_FragCoord.x) + 2 * int(gl_FragCoord.y)) % 13) + .5) discard;',
};
