import type { Texture } from '../../../gpu/textures.js';
import type { FillValues } from '../../../kernel/frame/draw-tools.js';
import { clamp } from '../../../support/numbers.js';
import { BuiltInPass } from './built-in-pass.js';
import { BLOOM_ADD, BLOOM_GATHER, BLOOM_HALVE, BLOOM_THRESHOLD } from './glsl/bloom.js';

/** The share of the excess that is scattered at an intensity of 1. */
const SCATTERED = 0.8;
/** The glow is a sum of blurs, whose widths span this many doublings up to half of the radius. */
const OCTAVES = 5;
/** The standard deviation of a level's blur, in its own texels, with what sharing between two levels adds. */
const LEVEL_DEVIATION = 1.22;

/**
 * Each level's share of the glow, from the one at half size. A width between two levels is shared by them, so the glow
 * keeps its size as the canvas grows. Equal shares give a bright core and a long, faint tail.
 */
function levelShares(widest: number): number[] {
  const shares = [0, 0];
  const top = Math.log2(widest / LEVEL_DEVIATION / 2);
  for (let octave = 1; octave <= OCTAVES; octave++) {
    const place = Math.max(top - octave + 1, 0);

    const level = Math.floor(place);
    while (shares.length < level + 2) shares.push(0);
    shares[level] += (level + 1 - place) / OCTAVES;
    shares[level + 1] += (place - level) / OCTAVES;
  }
  return shares;
}

/** Scatters the light that is brighter than white, through a pyramid of halved pictures. */
export class BloomPass extends BuiltInPass {
  static override readonly type = 'bloom';

  protected lastStep(): [string, FillValues] {
    const { width, height } = this.frame;
    const { intensity, threshold, radius } = this.node;
    const { floats, shorterSide } = this;
    const light = this.lightValues();
    const shares = levelShares((radius * shorterSide) / 2).map((share) =>
      Math.min(share * intensity * SCATTERED, 32),
    );

    let source =
      threshold === 1
        ? (light.excess as Texture)
        : this.fill(this.target('bright', 1, floats), BLOOM_THRESHOLD, { ...light, threshold });
    let size = [width, height];
    const levels = shares.map((_, level) => {
      source = this.fill(this.target(`halved ${level}`, 2 << level, floats), BLOOM_HALVE, { source, size });
      size = [source.width, source.height];
      return source;
    });

    // Levels finer than any with a share would only enlarge the sum, as the last step does.
    const finest = clamp(shares.findIndex(Boolean), 0, levels.length - 2);
    let glow = levels.at(-1)!;
    for (let level = levels.length - 2; level >= finest; level--) {
      const values = {
        source: levels[level],
        coarser: glow,
        shares: [shares[level], level === levels.length - 2 ? shares[level + 1] : 1],
      };
      glow = this.fill(this.target(`sum ${level}`, 2 << level, floats), BLOOM_GATHER, values);
    }
    const stride = 2 << finest;
    const toGlow = [width / stride / glow.width, height / stride / glow.height];
    const margin = [width, height].map((side) => (0.15 * shorterSide) / side);
    return [BLOOM_ADD, { ...light, glow, toGlow, margin }];
  }
}
