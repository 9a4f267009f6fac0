// The entry point of the chunk for `<gl-texture src="noise">`.

import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { checkPixels } from '../../diagnostics/pixel-limit.js';
import { outline } from '../../glsl/outline.js';
import { Picture, type UsualSampling } from '../../gpu/picture.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { Interned } from '../../support/identity.js';
import { isShader } from '../material/index.js';
import type { Wanted } from './wanted.js';

const FLAT_SIDE = 256;

/** Green and alpha repeat red and blue this many texels on, so that one lookup gives two slices of 3D value noise. */
const [SLICE_X, SLICE_Y] = [37, 17];

/** The same step in a picture that is upside down, as shaders have it that were written with Shadertoy's VFlip on. */
const FLIPPED_STEP = /\b37(?:\.0*)?\s*,\s*(?:239|-\s*17)\b/;

/** 32 random bits for a texel: a counter through MurmurHash3's finaliser. */
export function hash(index: number): number {
  let bits = Math.imul(index + 1, 0x9e3779b9);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

function flatTexels(width: number, height: number): Uint8Array {
  const texels = new Uint8Array(4 * width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [here, ahead] = [y * width + x, ((y + SLICE_Y) % height) * width + ((x + SLICE_X) % width)];
      const bits = hash(here);
      texels[4 * here] = texels[4 * ahead + 1] = bits;
      texels[4 * here + 2] = texels[4 * ahead + 3] = bits >>> 16;
    }
  }
  return texels;
}

/** Whether the shader that a texture is in, or is beside, steps through the slices of a flipped picture. */
const expectsFlip = ({ parent }: SceneNode): boolean =>
  !!parent &&
  [parent, ...parent.resources].some(
    (node) => isShader(node) && !!node.code?.fragment && FLIPPED_STEP.test(outline(node.code.fragment).code),
  );

export class Noise extends Picture {
  override hasAlpha = true;

  override usualSampling(texture: SceneNode): UsualSampling {
    return { wrap: ['repeat', 'repeat'], filter: 'mipmap', flipY: !this.depth && expectsFlip(texture) };
  }
}

const pictures = new Interned<Picture>();

export function pictureFor({ type, width, height }: Wanted): Picture {
  if (type !== '2d') throw new Diagnostic('invalid-value', `noise is 2d or 3d; expected no type="${type}".`);
  const [across, up] = [width ?? height ?? FLAT_SIDE, height ?? width ?? FLAT_SIDE];
  checkPixels(across, up);
  return pictures.get(`${across} ${up}`, () => new Noise([flatTexels(across, up)], across, up));
}
