import {
  alphaAt,
  ATLAS_SIZE,
  BLUR_TILE,
  CONVOLVE_TILE,
  COPY_TILE,
  TILES,
  TO_LINEAR_PANORAMA,
} from '../glsl/environment.js';
import type { Device } from './device.js';
import { halfFloatsOrBytes } from './floats.js';
import { ScreenProgram } from './screen-program.js';
import type { Blend } from './state.js';
import { Target } from './targets.js';
import type { Texture } from './textures.js';

// Monte Carlo sampling of a GGX lobe needs thousands of samples before a small sun stops leaving blotches. So the
// panorama is blurred by Gaussians of doubling widths, each from the last. A narrow lobe is a weighted sum of these
// blurs. A wide one is integrated over the sphere, from a blur that is smooth between the sample points.

export const PANORAMA_WRAP = ['repeat', 'clamp'] as const;

/** The standard deviation of a blur, in radians. Blur n is as narrow as tile n + 1 needs. */
const deviationOf = (blur: number): number => Math.SQRT1_2 * alphaAt(blur + 1);
/**
 * The fraction of a blur's deviation that its own taps use. Variances add: the previous blur and bilinear filtering
 * give a third of the wanted variance, and taps that stop at two deviations give 80% of their nominal one.
 */
const FURTHER_BLUR = Math.sqrt(2 / 3 / 0.8);
/** How many Gaussians make up a narrow lobe. */
const TERMS = 6;
/** For each tile with a wide lobe: the blur that it reads, and how many sample points cover the sphere. */
const INTEGRALS: Partial<Record<number, readonly [blur: number, points: number]>> = {
  5: [2, 1536],
  6: [3, 768],
  7: [2, 1536],
};

/**
 * The weight of each Gaussian, from `first` on, in a narrow lobe. GGX is a mixture of Gaussians, in which those up to
 * a deviation of s have the share exp(-2 alpha² / s²). The last factor is the mean cosine within one.
 */
function sharesFrom(first: number, blurs: number): number[] {
  const upTo = (term: number): number => (term < 0 ? 0 : Math.exp(-2 / 4 ** term));
  const shares = Array.from(
    { length: Math.min(TERMS, blurs - first) },
    (_, term) => (upTo(term) - upTo(term - 1)) * Math.exp(-(deviationOf(first + term) ** 2)),
  );
  const whole = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => share / whole);
}

const sizeOf = (around: number): [width: number, height: number] => [around + 1, around / 2 + 1];

/** Prefilters a panorama on the GPU, into an atlas with one tile for each roughness level. */
export function environmentMap(device: Device, panorama: Texture, isSrgb: boolean): Target {
  const format = halfFloatsOrBytes(device);
  const temporary: (Target | ScreenProgram)[] = [];
  const newTarget = (width: number, height: number): Target => {
    const target = new Target(device, { width, height, format });
    temporary.push(target);
    device.drawTo(target, width, height);
    return target;
  };
  const newProgram = (shader: string, hasMipmaps = true): ScreenProgram =>
    new ScreenProgram(device, shader, PANORAMA_WRAP, hasMipmaps ? 'mipmap' : 'linear');
  // A GPU that cannot draw to floats cannot make their mipmaps either.
  const convert = newProgram(TO_LINEAR_PANORAMA, isSrgb || format !== 'rgba8');
  const [blur, copy, convolve] = [BLUR_TILE, COPY_TILE, CONVOLVE_TILE].map((shader) => newProgram(shader));
  temporary.push(convert, blur, copy, convolve);

  const sharpWidth = TILES[0][2];
  const sharp = newTarget(sharpWidth, sharpWidth / 2);
  convert.draw(panorama, { isSrgb: [+isSrgb] });

  const blurs: Target[] = [];
  TILES.slice(1).forEach(([, , around], index) => {
    const size = sizeOf(around);
    const target = newTarget(...size);
    const deviation = [FURTHER_BLUR * deviationOf(index)];
    blur.draw(blurs.at(-1) ?? sharp, { size, deviation, inset: [+!!index], level: [+!index] });
    blurs.push(target);
  });

  const atlas = new Target(device, { ...ATLAS_SIZE, format });
  TILES.forEach(([x, y, around], level) => {
    const size = sizeOf(around);
    const fill = (
      program: ScreenProgram,
      source: Target,
      values: Record<string, number[]>,
      blend?: Blend,
    ): void => program.draw(source, { size, inset: [+(source !== sharp)], level: [0], ...values }, blend);
    device.gl.viewport(x, y, ...size);
    const integral = INTEGRALS[level];
    if (!level) fill(copy, sharp, { share: [1] });
    else if (integral) fill(convolve, blurs[integral[0]], { alpha: [alphaAt(level)], points: [integral[1]] });
    else
      sharesFrom(level - 1, blurs.length).forEach((share, term) =>
        fill(copy, blurs[level - 1 + term], { share: [share] }, 'add'),
      );
  });
  for (const part of temporary) part.dispose();
  return atlas;
}
