import type { Device } from './device.js';
import { Target } from './targets.js';

/** A copy of the frame so far, for transmissive materials to refract. Each context has one, while it is needed. */
export class Backdrop extends Target {
  static readonly byDevice = new WeakMap<Device, Backdrop>();

  constructor(device: Device) {
    super(device, { width: 1, height: 1, format: 'rgba8' });
    Backdrop.byDevice.set(device, this);
  }

  /** Copies the current framebuffer: the target `from`, or the canvas if there is none. */
  capture(from: Target | undefined, width: number, height: number): void {
    // The backdrop is read through mipmaps, which not every GPU can generate for 32-bit floats.
    const format = from && from.format !== 'rgba8' ? 'float16' : 'rgba8';
    if (width !== this.width || height !== this.height || format !== this.format)
      this.write(width, height, format, null);
    this.blit(from?.destination ?? null, this, this.device.gl.COLOR_BUFFER_BIT);
    this.finish();
    from?.onBackdrop?.();
    this.device.drawTo(from, width, height);
  }

  override dispose(): void {
    Backdrop.byDevice.delete(this.device);
    super.dispose();
  }
}
