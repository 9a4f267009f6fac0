import type { Device } from './device.js';
import { ScreenProgram } from './screen-program.js';
import { Target } from './targets.js';
import type { Texture } from './textures.js';

const TURN_OVER = 'void main() { result = textureLod(source, vec2(uv.x, 1. - uv.y), 0.); }';

/** A vertically flipped copy. Neither a bitmap nor a compressed image can be flipped on upload. */
export function turnedOver(device: Device, source: Texture, width: number, height: number): Texture {
  const { largestSide } = device;
  const shape = { width: Math.min(width, largestSide), height: Math.min(height, largestSide) };
  const copy = new Target(device, { ...shape, format: 'rgba8' });
  const program = new ScreenProgram(device, TURN_OVER, ['clamp', 'clamp'], 'linear');
  device.drawTo(copy, copy.width, copy.height);
  program.draw(source);
  program.dispose();
  return copy;
}
