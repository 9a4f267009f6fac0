import { Holdings } from './cache.js';
import type { Device } from './device.js';
import type { Picture } from './picture.js';
import { ScreenProgram } from './screen-program.js';
import { Target } from './targets.js';
import { PictureTexture } from './textures.js';

/** A compressed picture is decoded at no more than this many texels on a side. */
const LARGEST_DECODED = 1024;

const COPY_ALPHA = 'void main() { result = textureLod(source, uv, 0.).aaaa; }';

/** The alpha of one texel, from 0 to 1. */
export function readAlpha({ gl }: Device, { framebuffer, format }: Target, x: number, y: number): number {
  const hasBytes = format === 'rgba8';
  const texel = hasBytes ? new Uint8Array(4) : new Float32Array(4);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.readPixels(x, y, 1, 1, gl.RGBA, hasBytes ? gl.UNSIGNED_BYTE : gl.FLOAT, texel);
  return texel[3] / (hasBytes ? 255 : 1);
}

/** The alphas of a picture that only the GPU can decode, one byte each. */
export function decodeAlphas(
  device: Device,
  picture: Picture,
): { width: number; height: number; alphas: Uint8Array } {
  const [width, height] = [picture.width, picture.height].map((side) => Math.min(side, LARGEST_DECODED));
  const briefly = new Holdings();
  const source = PictureTexture.take(briefly, device, picture, false, false);
  const copy = new Target(device, { width, height, format: 'rgba8' });
  const program = new ScreenProgram(device, COPY_ALPHA, ['clamp', 'clamp'], 'nearest');
  device.drawTo(copy, width, height);
  program.draw(source);
  const { texels } = copy.save();
  program.dispose();
  copy.dispose();
  briefly.release();
  return { width, height, alphas: new Uint8Array(width * height).map((_, i) => texels[4 * i]) };
}
