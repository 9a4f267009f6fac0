import type { Device } from './device.js';
import { Texture } from './textures.js';

/**
 * An array of mipmapped textures of four integers: one layer for each directional or spot light, and six for each point
 * light. Every GPU can draw to integers, and a phone may not draw to 32-bit floats.
 */
export class ShadowMaps extends Texture {
  readonly destination: WebGLFramebuffer;

  constructor(
    device: Device,
    side: number,
    private readonly levels: number,
    layers: number,
  ) {
    super(device);
    const { gl, state } = device;
    this.width = this.height = side;
    state.editTexture(gl.TEXTURE_2D_ARRAY, this.handle);
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, levels, gl.RGBA32UI, side, side, layers);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_NEAREST);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    this.destination = gl.createFramebuffer();
  }

  /** Has `draw` fill each level of one layer, from the finest. Meanwhile a shader's level 0 is the level before. */
  fill(layer: number, draw: (level: number) => void): void {
    const { device } = this;
    const { gl } = device;
    for (let level = 0; level < this.levels; level++) {
      // WebGL refuses to draw to a level that the shader could read.
      if (level) this.#expose(level - 1, level - 1);
      device.drawTo(this, this.width >> level, this.height >> level);
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, this.handle, level, layer);
      draw(level);
    }
    this.#expose(0, this.levels - 1);
  }

  override bind(unit: number): void {
    this.device.state.bindTexture(unit, this.device.gl.TEXTURE_2D_ARRAY, this.handle, null);
  }

  override dispose(): void {
    this.device.gl.deleteFramebuffer(this.destination);
    super.dispose();
  }

  #expose(first: number, last: number): void {
    const { gl, state } = this.device;
    state.editTexture(gl.TEXTURE_2D_ARRAY, this.handle);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_BASE_LEVEL, first);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAX_LEVEL, last);
  }
}
