import type { TextureFormat } from '../values/sampling.js';
import type { Device } from './device.js';
import type { Texels } from './picture.js';
import { Texture } from './textures.js';

interface Size {
  width: number;
  height: number;
}

export interface TargetOptions extends Size {
  format: TextureFormat;
}

/** A target's pixels in memory, on their way to another context. */
export interface SavedTarget extends TargetOptions {
  texels: Texels;
}

/** A render target: a texture with a framebuffer. */
export class Target extends Texture {
  readonly framebuffer: WebGLFramebuffer;
  /** For whoever attaches a second buffer: called before each pass draws here, and when glass copies what is behind it. */
  declare beforePass?: (pass: object) => void;
  declare onBackdrop?: () => void;

  constructor(device: Device, { width, height, format, texels }: TargetOptions & { texels?: Texels }) {
    super(device);
    const { gl } = device;
    this.write(width, height, format, texels ?? null);
    this.framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.handle, 0);
  }

  /** The framebuffer to draw to. */
  get destination(): WebGLFramebuffer {
    return this.framebuffer;
  }

  /** Makes what was drawn ready to sample. */
  finish(): void {
    this.hasStaleMipmaps = true;
  }

  /** Copies another target without filtering: stretched to fit, or else texel for texel from the bottom left. */
  copyFrom(source: Target, stretches: boolean): void {
    const shared = {
      width: Math.min(source.width, this.width),
      height: Math.min(source.height, this.height),
    };
    const [from, to] = stretches ? [source, this] : [shared, shared];
    this.blit(source.framebuffer, from, this.device.gl.COLOR_BUFFER_BIT, to);
  }

  save(): SavedTarget {
    const { gl } = this.device;
    const { width, height, format } = this;
    const texels = new (format === 'rgba8' ? Uint8Array : Float32Array)(4 * width * height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.readPixels(0, 0, width, height, gl.RGBA, format === 'rgba8' ? gl.UNSIGNED_BYTE : gl.FLOAT, texels);
    return { width, height, format, texels };
  }

  override dispose(): void {
    this.device.gl.deleteFramebuffer(this.framebuffer);
    super.dispose();
  }

  protected blit(
    from: WebGLFramebuffer | null,
    { width, height }: Size,
    buffers: GLbitfield,
    to: Size = this,
  ): void {
    const { gl } = this.device;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.framebuffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, to.width, to.height, buffers, gl.NEAREST);
  }
}

/** The MSAA sample count that WebGL 2 guarantees, and that browsers give a canvas. */
export const MSAA_SAMPLES = 4;

/** Depth cannot be filtered, so it ignores the sampler of the program that reads it. */
class DepthTexture extends Texture {
  constructor(device: Device, { width, height }: Size) {
    super(device);
    const { gl, state } = device;
    Object.assign(this, { width, height });
    state.editTexture(gl.TEXTURE_2D, this.handle);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH24_STENCIL8, width, height);
    for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, name, gl.NEAREST);
    for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
  }

  override bind(unit: number): void {
    this.device.state.bindTexture(unit, this.target, this.handle, null);
  }
}

/** A target for meshes, with depth, stencil and optional MSAA. It holds premultiplied colour, as a canvas does. */
export class SceneTarget extends Target {
  override isPremultiplied = true;
  readonly depth: Texture;
  /** Whether anything samples `depth`. If not, the MSAA resolve skips depth. */
  isDepthRead = false;
  isDisposed = false;
  readonly #multisampled?: WebGLFramebuffer;
  readonly #renderbuffers: WebGLRenderbuffer[] = [];

  constructor(
    device: Device,
    shape: TargetOptions,
    readonly antialias: boolean,
  ) {
    super(device, shape);
    const { gl } = device;
    const { width, height } = shape;
    this.depth = new DepthTexture(device, shape);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.TEXTURE_2D, this.depth.handle, 0);
    if (!antialias) return;
    gl.bindFramebuffer(gl.FRAMEBUFFER, (this.#multisampled = gl.createFramebuffer()));
    for (const [attachment, format] of [
      [gl.COLOR_ATTACHMENT0, gl.RGBA8],
      [gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH24_STENCIL8],
    ]) {
      const renderbuffer = gl.createRenderbuffer();
      this.#renderbuffers.push(renderbuffer);
      gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, MSAA_SAMPLES, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
    }
  }

  override get destination(): WebGLFramebuffer {
    return this.#multisampled ?? this.framebuffer;
  }

  override finish(): void {
    const { gl } = this.device;
    if (this.#multisampled)
      this.blit(this.#multisampled, this, gl.COLOR_BUFFER_BIT | (this.isDepthRead ? gl.DEPTH_BUFFER_BIT : 0));
    super.finish();
  }

  override dispose(): void {
    const { gl } = this.device;
    if (this.#multisampled) gl.deleteFramebuffer(this.#multisampled);
    for (const renderbuffer of this.#renderbuffers) gl.deleteRenderbuffer(renderbuffer);
    this.depth.dispose();
    this.isDisposed = true;
    super.dispose();
  }
}
