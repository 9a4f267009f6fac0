import type { Filter, Wraps } from '../values/sampling.js';
import { Holdings } from './cache.js';
import type { Device } from './device.js';
import type { Picture } from './picture.js';
import { ScreenProgram } from './screen-program.js';
import { PictureTexture, Texture, type Sampler } from './textures.js';

export interface StackLayer {
  picture: Picture;
  wrap: Wraps;
  filter: Filter;
}

/** Every layer is as large as the largest, and seven of 4,096² would take 600 MB. All GPUs allow this size. */
const LARGEST_SIDE = 2048;

const COPY = 'void main() { result = texture(source, uv); }';

/** An array texture of pictures, all sRGB or all linear. Each is drawn into its layer, so any size or format works. */
export class TextureStack extends Texture {
  constructor(device: Device, layers: readonly StackLayer[]) {
    super(device);
    const { gl, state } = device;
    const width = Math.min(LARGEST_SIDE, Math.max(...layers.map(({ picture }) => picture.width)));
    const height = Math.min(LARGEST_SIDE, Math.max(...layers.map(({ picture }) => picture.height)));
    const levels = 1 + Math.floor(Math.log2(Math.max(width, height)));
    const format = layers[0].picture.isSrgb ? gl.SRGB8_ALPHA8 : gl.RGBA8;
    state.editTexture(gl.TEXTURE_2D_ARRAY, this.handle);
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, levels, format, width, height, layers.length);

    const framebuffer = gl.createFramebuffer();
    const briefly = new Holdings();
    layers.forEach(({ picture, wrap, filter }, index) => {
      const source = PictureTexture.take(briefly, device, picture, false, false);
      const program = new ScreenProgram(device, COPY, wrap, filter);
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, this.handle, 0, index);
      gl.viewport(0, 0, width, height);
      program.draw(source);
      program.dispose();
    });
    briefly.release();
    gl.deleteFramebuffer(framebuffer);
    state.editTexture(gl.TEXTURE_2D_ARRAY, this.handle);
    gl.generateMipmap(gl.TEXTURE_2D_ARRAY);
  }

  override bind(unit: number, sampler: Sampler): void {
    this.device.state.bindTexture(unit, this.device.gl.TEXTURE_2D_ARRAY, this.handle, sampler.handle);
  }
}
