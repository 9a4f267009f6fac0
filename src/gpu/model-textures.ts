import { ContextLease } from './context-pool.js';
import type { Device } from './device.js';
import type { CompressedImage } from './picture.js';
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
