import type { ProgramOptions } from '../../material/index.js';
import { VALUE_PREFIX } from './file-chunk.js';

const STRENGTH = `${VALUE_PREFIX}emissiveStrength`;

/**
 * Scales a `glow` that is in sRGB, as linear light. An unlit mesh adds its colour and its glow in sRGB, so only the
 * light that the strength adds or takes is summed linearly there.
 */
export const intensified = ({ shading }: ProgramOptions): string =>
  shading === 'unlit'
    ? `glow = toSrgb(toLinear(surface.rgb + glow) + toLinear(glow) * (${STRENGTH} - 1.)) - surface.rgb;`
    : `glow = toSrgb(toLinear(glow) * ${STRENGTH});`;
