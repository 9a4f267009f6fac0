import { checkLimit } from '../diagnostics/limits.js';
import type { Device } from './device.js';
import { Texture } from './textures.js';

/** Texels in each row of a data texture. */
export const dataWidth = ({ largestSide }: Device): number => Math.min(largestSide, 4096);

/** A list of 32-bit words that a shader reads four at a time. It starts as zeros. */
export class DataTexture extends Texture {
  constructor(
    device: Device,
    readonly length: number,
  ) {
    const width = dataWidth(device);
    checkLimit('words of data', length, 4 * width * device.largestSide);
    super(device);
    const { gl, state } = device;
    this.width = width;
    this.height = Math.ceil(length / 4 / width) || 1;
    state.editTexture(this.target, this.handle);
    gl.texStorage2D(this.target, 1, gl.RGBA32UI, width, this.height);
  }

  /** Copies words to the texture, from the word `at` on. Both that and their number are multiples of 4. */
  set(words: Uint32Array, at = 0): void {
    const { gl, state } = this.device;
    const { width, target } = this;
    const [first, end] = [at / 4, (at + words.length) / 4];
    if (first % 1 || end % 1 || 4 * end > this.length)
      throw new RangeError(`${words.length} words at ${at} are not whole texels of ${this.length} words.`);
    state.editTexture(target, this.handle);
    // The end of a row, then whole rows, then the start of a row.
    for (let texel = first; texel < end;) {
      const x = texel % width;
      const across = Math.min(width - x, end - texel);
      const down = across < width ? 1 : Math.floor((end - texel) / width);
      const y = (texel - x) / width;
      gl.texSubImage2D(
        target,
        0,
        x,
        y,
        across,
        down,
        gl.RGBA_INTEGER,
        gl.UNSIGNED_INT,
        words,
        4 * texel - at,
      );
      texel += across * down;
    }
  }
}
