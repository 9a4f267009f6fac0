import { checkPixels } from '../diagnostics/pixel-limit.js';
import { copyToCanvas } from '../support/canvas-2d.js';
import type { Filter, TextureFormat, Wraps } from '../values/sampling.js';
import type { Holdings } from './cache.js';
import type { Device } from './device.js';
import { floatSupport } from './floats.js';
import type { Picture, Texels } from './picture.js';
import { shrinkTexels } from './shrink-texels.js';

const WRAPS = { clamp: 'CLAMP_TO_EDGE', repeat: 'REPEAT', mirror: 'MIRRORED_REPEAT' } as const;
const INTERNAL_FORMATS = { rgba8: 'RGBA8', float16: 'RGBA16F', float32: 'RGBA32F' } as const;

export class Sampler {
  readonly handle: WebGLSampler;

  static take(holdings: Holdings, device: Device, wrap: Wraps, filter: Filter): Sampler {
    return holdings.take(
      device.samplers,
      `${wrap.join()} ${filter}`,
      () => new Sampler(device.gl, wrap, filter),
    );
  }

  private constructor(
    private readonly gl: WebGL2RenderingContext,
    wrap: Wraps,
    readonly filter: Filter,
  ) {
    const handle = (this.handle = gl.createSampler());
    const near = filter.startsWith('nearest') ? gl.NEAREST : gl.LINEAR;
    [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R].forEach((name, axis) =>
      gl.samplerParameteri(handle, name, gl[WRAPS[wrap[axis] ?? wrap[1]]]),
    );
    gl.samplerParameteri(handle, gl.TEXTURE_MAG_FILTER, near);
    gl.samplerParameteri(
      handle,
      gl.TEXTURE_MIN_FILTER,
      filter.endsWith('mipmap') ? gl.LINEAR_MIPMAP_LINEAR : near,
    );
  }

  dispose(): void {
    this.gl.deleteSampler(this.handle);
  }
}

export class Texture {
  readonly handle: WebGLTexture;
  width = 0;
  height = 0;
  format: TextureFormat = 'rgba8';
  isPremultiplied = false;
  hasStaleMipmaps = true;
  protected isSrgb?: boolean;
  /** Whether an image is uploaded with the values in its file, ignoring any colour profile. */
  protected isData?: boolean;

  constructor(
    protected readonly device: Device,
    protected readonly target: GLenum = device.gl.TEXTURE_2D,
  ) {
    this.handle = device.gl.createTexture();
  }

  /** Replaces one face with an image or texels, or with zeros. Integers need a `TypedTexture`. */
  write(
    width: number,
    height: number,
    format: TextureFormat,
    source: TexImageSource | Texels | null,
    face = 0,
    flipY = false,
  ): void {
    const { gl, state } = this.device;
    if (format !== 'rgba8') floatSupport(this.device);
    state.editTexture(this.target, this.handle);
    const premultiply = this.isPremultiplied && !!source;
    if (flipY) gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    if (premultiply) gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    if (this.isData) gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    const target = this.target === gl.TEXTURE_2D ? this.target : gl.TEXTURE_CUBE_MAP_POSITIVE_X + face;
    const internal = this.isSrgb
      ? gl.SRGB8_ALPHA8
      : gl[INTERNAL_FORMATS[format as keyof typeof INTERNAL_FORMATS]];
    const type = format === 'rgba8' ? gl.UNSIGNED_BYTE : gl.FLOAT;
    try {
      if (!source || ArrayBuffer.isView(source))
        gl.texImage2D(target, 0, internal, width, height, 0, gl.RGBA, type, source);
      else gl.texImage2D(target, 0, internal, gl.RGBA, type, source);
    } finally {
      if (flipY) gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
      if (premultiply) gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
      if (this.isData) gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.BROWSER_DEFAULT_WEBGL);
    }
    Object.assign(this, { width, height, format, hasStaleMipmaps: true });
  }

  bind(unit: number, sampler: Sampler): void {
    const { gl, state } = this.device;
    if (this.hasStaleMipmaps && sampler.filter.endsWith('mipmap')) {
      state.editTexture(this.target, this.handle);
      gl.generateMipmap(this.target);
      this.hasStaleMipmaps = false;
    }
    state.bindTexture(unit, this.target, this.handle, sampler.handle);
  }

  dispose(): void {
    this.device.gl.deleteTexture(this.handle);
  }
}

/** Custom uploaders, for pictures that are not plain images or texels: compressed images, texture arrays and so on. */
export const ownUploads = new WeakMap<
  Picture,
  (device: Device, flipY: boolean, format: TextureFormat) => Texture | undefined
>();

/** The copy of a picture on the GPU. */
export class PictureTexture extends Texture {
  #version = -1;

  static take(
    holdings: Holdings,
    device: Device,
    picture: Picture,
    flipY: boolean,
    premultiply: boolean,
    isData = false,
    format = picture.format,
  ): Texture {
    const key = [picture.id, flipY, premultiply, isData, format].join();
    return holdings.take(
      device.textures,
      key,
      () =>
        ownUploads.get(picture)?.(device, flipY, format) ??
        new PictureTexture(device, picture, flipY, premultiply, isData, format),
    );
  }

  private constructor(
    device: Device,
    private readonly picture: Picture,
    private readonly flipY: boolean,
    premultiply: boolean,
    protected override readonly isData: boolean,
    private readonly storedAs: TextureFormat,
  ) {
    super(device, picture.samplerType ? device.gl.TEXTURE_CUBE_MAP : undefined);
    this.isPremultiplied = premultiply;
    this.isSrgb = picture.isSrgb;
  }

  override bind(unit: number, sampler: Sampler): void {
    const { picture } = this;
    if (picture.version !== this.#version && picture.isReadable) {
      this.#version = picture.version;
      try {
        picture.faces.forEach((source, face) => this.#writeFace(source, face));
      } catch (caught) {
        // A canvas or a video can become tainted at any time.
        picture.refuse?.(caught);
      }
    }
    if (!this.width) picture.faces.forEach((_, face) => this.write(1, 1, 'rgba8', null, face));
    super.bind(unit, sampler);
  }

  #writeFace(source: TexImageSource | Texels, face: number): void {
    const { picture } = this;
    const { width, height } = picture;
    const { gl, largestSide } = this.device;
    const scale = largestSide / Math.max(width, height);
    if (ArrayBuffer.isView(source)) checkPixels(width, height, largestSide);
    else if (scale < 1) {
      const [across, down] = [Math.floor(width * scale) || 1, Math.floor(height * scale) || 1];
      // A model's bitmaps were decoded without colour conversion, which a 2D canvas would apply.
      source =
        ((source instanceof ImageBitmap || (this.isData && source instanceof HTMLImageElement)) &&
          shrinkTexels(gl, source, picture, across, down)) ||
        copyToCanvas(source as CanvasImageSource, across, down);
    }
    this.write(width, height, this.storedAs, source, face, this.flipY);
  }
}
