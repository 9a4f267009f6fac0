import type { FragmentFilter } from '../../../glsl/program-types.js';

/**
 * An alpha-blended caster covers a share of the shadow map's texels equal to its alpha. The dither pattern has 13
 * thresholds, laid out so that the 13 PCF taps always meet each one once. The shadow is therefore even, with no grain.
 */
export const DITHER_FILTER: FragmentFilter = {
  key: 'dither',
  afterFragment:
    'if (13. * gle_result.a < float((3 * int(gl_FragCoord.x) + 2 * int(gl_FragCoord.y)) % 13) + .5) discard;',
};
