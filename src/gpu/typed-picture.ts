// Pictures that are 3D, arrays or integers, and their copies on the GPU.

import { checkLimit } from '../diagnostics/limits.js';
import { copyToCanvas } from '../support/canvas-2d.js';
import type { Device } from './device.js';
import { Picture, type Texels } from './picture.js';
import { isInteger, samplerTypeOf } from './sampler-types.js';
import { ownUploads, type Sampler } from './textures.js';
import { checkShape, hasDepth, TypedTexture, withFramebuffers, type TextureShape } from './typed-texture.js';

/** What a picture's faces hold. Each has an equal share of the layers, and an image has them as tiles, in reading order. */
interface Layout extends Pick<TextureShape, 'type' | 'channels' | 'depth'> {
  /** How many tiles an image has across. */
  columns?: number;
}

/** A copy in which the rows of each layer are in the opposite order. */
function flipRows(texels: Texels, { width, height, channels }: TextureShape): Texels {
  const flipped = texels.slice();
  const length = width * channels;
  for (let row = 0; row < texels.length / length; row++) {
    const opposite = row + height - 1 - 2 * (row % height);
    flipped.set(texels.subarray(row * length, (row + 1) * length), opposite * length);
  }
  return flipped;
}

class TypedPictureTexture extends TypedTexture {
  #version = -1;

  constructor(
    device: Device,
    private readonly picture: Picture,
    private readonly stored: Omit<TextureShape, 'width' | 'height'>,
    private readonly columns: number,
    private readonly flipY: boolean,
  ) {
    super(device, stored.type);
  }

  override bind(unit: number, sampler: Sampler): void {
    const { picture, stored } = this;
    if (picture.version !== this.#version && picture.isReadable) {
      this.#version = picture.version;
      try {
        this.#upload();
      } catch (caught) {
        picture.refuse?.(caught);
      }
    }
    if (!this.width) this.allocate({ ...stored, width: 1, height: 1, depth: stored.type === 'cube' ? 6 : 1 });
    super.bind(unit, sampler);
  }

  #upload(): void {
    const { faces, width, height } = this.picture;
    const shape = { ...this.stored, width, height };
    checkShape(shape, this.device);
    checkLimit('pixels across an image of layers', width * this.columns, this.device.largestSide);
    this.allocate(shape);
    const share = shape.depth / faces.length;
    faces.forEach((face, index) => {
      if (ArrayBuffer.isView(face))
        this.writeLayers(index * share, this.flipY ? flipRows(face, shape) : face);
      else this.#copyTiles(face, index * share, share);
    });
    this.hasStaleMipmaps = true;
  }

  /** Browsers decode an image again for each upload. So it goes up in as few bands as fit, and the GPU cuts those up. */
  #copyTiles(image: TexImageSource, first: number, count: number): void {
    const { device, columns, width, height, format, layout } = this;
    const { gl, state } = device;
    const rows = Math.ceil(count / columns);
    const rowsInBand = Math.floor(device.largestSide / height);
    // Chromium refuses even a part of an <img> that is larger than a texture can be.
    if (image instanceof HTMLImageElement && image.naturalHeight > device.largestSide)
      image = copyToCanvas(image, image.naturalWidth, image.naturalHeight);
    const band = new TypedTexture(device, '2d');
    const internal = isInteger(format) ? gl.RGBA8UI : gl.RGBA8;
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    try {
      withFramebuffers(gl, () => {
        for (let tile = 0; tile < count; tile++) {
          const row = Math.floor(tile / columns);
          if (tile % (rowsInBand * columns) === 0) {
            const bandHeight = Math.min(rowsInBand, rows - row) * height;
            state.editTexture(gl.TEXTURE_2D, band.handle);
            gl.pixelStorei(gl.UNPACK_SKIP_ROWS, row * height);
            gl.texImage2D(gl.TEXTURE_2D, 0, internal, width * columns, bandHeight, 0, ...layout, image);
            gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, band.handle, 0);
          }
          const [x, y] = [(tile % columns) * width, (row % rowsInBand) * height];
          const [from, to] = this.flipY ? [height, 0] : [0, height];
          this.attach(gl.DRAW_FRAMEBUFFER, first + tile);
          gl.blitFramebuffer(
            x,
            y,
            x + width,
            y + height,
            0,
            from,
            width,
            to,
            gl.COLOR_BUFFER_BIT,
            gl.NEAREST,
          );
        }
      });
    } finally {
      gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 0);
      gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.BROWSER_DEFAULT_WEBGL);
      band.dispose();
    }
  }
}

/** Says how to upload and sample a picture, whose `format` must be set. An image can fill only four channels of bytes. */
export function setLayout<Kind extends Picture>(picture: Kind, layout: Layout): Kind {
  const { type, channels, depth, columns = 1 } = layout;
  picture.samplerType = samplerTypeOf(type, picture.format);
  if (hasDepth(type)) picture.depth = depth;
  ownUploads.set(
    picture,
    (device, flipY, format) =>
      new TypedPictureTexture(device, picture, { type, format, channels, depth }, columns, flipY),
  );
  return picture;
}

/** A picture of numbers: x runs fastest, then y, then the layers. They are in the array that `FORMATS` gives the format. */
export const typedPicture = (shape: TextureShape, ...texels: Texels[]): Picture =>
  setLayout(Object.assign(new Picture(texels, shape.width, shape.height), { format: shape.format }), shape);
