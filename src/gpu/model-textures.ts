import { ContextLease } from './context-pool.js';
import type { Device } from './device.js';
import type { CompressedImage } from './picture.js';
import { ScreenProgram } from './screen-program.js';
import { Target } from './targets.js';
import { Texture } from './textures.js';

let extensions: readonly string[] | undefined;

/** A model may load before any canvas has a context. Contexts are scarce, so only then is one made just to ask. */
export function gpuExtensions(): readonly string[] {
  extensions ??= ContextLease.someDevice?.gl.getSupportedExtensions() ?? undefined;
  if (extensions) return extensions;
  const gl = document.createElement('canvas').getContext('webgl2');
  extensions = gl?.getSupportedExtensions() ?? undefined;
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return extensions ?? [];
}

/** A texture whose mipmaps come with it. */
export class CompressedTexture extends Texture {
  override hasStaleMipmaps = false;

  constructor(device: Device, image: CompressedImage, isSrgb: boolean) {
    super(device);
    const { gl, state } = device;
    const { extension } = image;
    // Levels that are too large for the GPU are left out, as an ordinary image is scaled to fit.
    const tooLarge = Math.ceil(
      Math.log2(Math.max(image.width, image.height, device.largestSide) / device.largestSide),
    );
    const levels = image.levels.slice(tooLarge);
    const format = isSrgb ? image.srgbFormat : image.format;
    // S3TC alone keeps its sRGB formats in a second extension.
    if (extension) for (const name of [extension, `${extension}_srgb`]) gl.getExtension(name);
    this.width = image.width >> tooLarge || 1;
    this.height = image.height >> tooLarge || 1;
    state.editTexture(this.target, this.handle);
    gl.texParameteri(this.target, gl.TEXTURE_MAX_LEVEL, Math.max(0, levels.length - 1));
    levels.forEach((bytes, level) => {
      const [width, height] = [this.width >> level || 1, this.height >> level || 1];
      if (extension) gl.compressedTexImage2D(this.target, level, format, width, height, 0, bytes);
      else gl.texImage2D(this.target, level, format, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    });
  }
}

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
    this.device.drawTo(from, width, height);
  }

  override dispose(): void {
    Backdrop.byDevice.delete(this.device);
    super.dispose();
  }
}
