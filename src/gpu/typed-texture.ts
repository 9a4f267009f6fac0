import { checkLimit, LIMITS } from '../diagnostics/limits.js';
import type { TextureFormat, TextureType } from '../values/sampling.js';
import type { Device } from './device.js';
import { floatSupport } from './floats.js';
import type { Texels } from './picture.js';
import { isInteger } from './sampler-types.js';
import { Texture } from './textures.js';

/** All that decides a texture's storage. */
export interface TextureShape {
  type: TextureType;
  format: TextureFormat;
  channels: 1 | 2 | 4;
  width: number;
  height: number;
  /** How many layers it has: 1 if it is 2D, and 6 if it is a cube. */
  depth: number;
}

/** For each format: how its GL name ends, and the GL type and the array of the numbers that it is written from. */
export const FORMATS = {
  rgba8: { suffix: '8', scalar: 'UNSIGNED_BYTE', Numbers: Uint8Array },
  float16: { suffix: '16F', scalar: 'FLOAT', Numbers: Float32Array },
  float32: { suffix: '32F', scalar: 'FLOAT', Numbers: Float32Array },
  int8: { suffix: '8I', scalar: 'BYTE', Numbers: Int8Array },
  int16: { suffix: '16I', scalar: 'SHORT', Numbers: Int16Array },
  int32: { suffix: '32I', scalar: 'INT', Numbers: Int32Array },
  uint8: { suffix: '8UI', scalar: 'UNSIGNED_BYTE', Numbers: Uint8Array },
  uint16: { suffix: '16UI', scalar: 'UNSIGNED_SHORT', Numbers: Uint16Array },
  uint32: { suffix: '32UI', scalar: 'UNSIGNED_INT', Numbers: Uint32Array },
} as const;

const TARGETS = {
  '2d': 'TEXTURE_2D',
  cube: 'TEXTURE_CUBE_MAP',
  '3d': 'TEXTURE_3D',
  array: 'TEXTURE_2D_ARRAY',
} as const;

const CHANNELS = { 1: ['R', 'RED'], 2: ['RG', 'RG'], 4: ['RGBA', 'RGBA'] } as const;

export const hasDepth = (type: TextureType): boolean => type === '3d' || type === 'array';

/** Throws if a texture is past our limit, or past that of the GPU, if one is given. */
export function checkShape({ type, width, height, depth, channels }: TextureShape, device?: Device): void {
  checkLimit('numbers in a texture', width * height * depth * channels, LIMITS.numbers);
  if (!device || device.isLost) return;
  const { gl, largestSide } = device;
  const most = (name: GLenum): number => gl.getParameter(name) as number;
  const side = Math.max(width, height, type === '3d' ? depth : 0);
  if (type === '3d') checkLimit('texels on a side of a 3D texture', side, most(gl.MAX_3D_TEXTURE_SIZE));
  if (type === 'cube') checkLimit('texels on a side of a cube', side, most(gl.MAX_CUBE_MAP_TEXTURE_SIZE));
  if (type === 'array') checkLimit('layers', depth, most(gl.MAX_ARRAY_TEXTURE_LAYERS));
  checkLimit('pixels on a side', side, largestSide);
}

/** A texture of any type and format. A layer is a face of a cube, a slice of a volume, or an element of an array. */
export class TypedTexture extends Texture {
  shape!: TextureShape;

  constructor(device: Device, type: TextureType) {
    super(device, device.gl[TARGETS[type]]);
  }

  /** The GL format and type of the numbers that it is written from. */
  protected get layout(): [format: GLenum, type: GLenum] {
    const { gl } = this.device;
    const { format, channels } = this.shape;
    const name = `${CHANNELS[channels][1]}${isInteger(format) ? '_INTEGER' : ''}`;
    return [gl[name as 'RGBA'], gl[FORMATS[format].scalar]];
  }

  /** Gives the texture storage that is filled with zeros, unless it has this shape already. */
  allocate(shape: TextureShape): this {
    if (this.hasShape(shape)) return this;
    const { gl, state } = this.device;
    const { type, format, channels, width, height, depth } = shape;
    floatSupport(this.device);
    Object.assign(this, { shape, width, height, format, hasStaleMipmaps: true });
    const internal = gl[`${CHANNELS[channels][0]}${FORMATS[format].suffix}` as 'RGBA8'];
    state.editTexture(this.target, this.handle);
    if (hasDepth(type))
      gl.texImage3D(this.target, 0, internal, width, height, depth, 0, ...this.layout, null);
    else
      for (let layer = 0; layer < depth; layer++)
        gl.texImage2D(this.#faceTarget(layer), 0, internal, width, height, 0, ...this.layout, null);
    return this;
  }

  hasShape(shape: TextureShape): boolean {
    const own = this.shape as TextureShape | undefined;
    return (Object.keys(shape) as (keyof TextureShape)[]).every((key) => own?.[key] === shape[key]);
  }

  /** Replaces as many layers from `first` on as `texels` hold. For `float16`, a `Uint16Array` holds half floats. */
  writeLayers(first: number, texels: Texels): void {
    const { gl, state } = this.device;
    const { type, width, height, channels } = this.shape;
    const [format, usual] = this.layout;
    const scalar = usual === gl.FLOAT && texels.BYTES_PER_ELEMENT === 2 ? gl.HALF_FLOAT : usual;
    const size = width * height * channels;
    const count = texels.length / size;
    state.editTexture(this.target, this.handle);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    if (hasDepth(type))
      gl.texSubImage3D(this.target, 0, 0, 0, first, width, height, count, format, scalar, texels);
    else
      for (let i = 0; i < count; i++)
        gl.texSubImage2D(
          this.#faceTarget(first + i),
          0,
          0,
          0,
          width,
          height,
          format,
          scalar,
          texels,
          i * size,
        );
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4);
    this.hasStaleMipmaps = true;
  }

  /** Attaches a layer to the framebuffer that is bound to `binding`, as its colour buffer `index`. */
  attach(binding: GLenum, layer: number, index = 0): void {
    const { gl } = this.device;
    const attachment = gl.COLOR_ATTACHMENT0 + index;
    if (hasDepth(this.shape.type)) gl.framebufferTextureLayer(binding, attachment, this.handle, 0, layer);
    else gl.framebufferTexture2D(binding, attachment, this.#faceTarget(layer), this.handle, 0);
  }

  #faceTarget(layer: number): GLenum {
    return this.shape.type === 'cube' ? this.device.gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : this.target;
  }
}

/** Runs `work` with a framebuffer to read from and one to draw to, and then binds again the one that was in use. */
export function withFramebuffers(gl: WebGL2RenderingContext, work: () => void): void {
  const before = gl.getParameter(gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  const [from, to] = [gl.createFramebuffer(), gl.createFramebuffer()];
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to);
  try {
    work();
  } finally {
    gl.bindFramebuffer(gl.FRAMEBUFFER, before);
    gl.deleteFramebuffer(from);
    gl.deleteFramebuffer(to);
  }
}
