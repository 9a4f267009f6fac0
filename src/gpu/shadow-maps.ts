import type { Device } from './device.js';
import { Texture } from './textures.js';

/** An array of depth textures: one layer for each directional or spot light, and six for each point light. */
export class ShadowMaps extends Texture {
  readonly #framebuffer: WebGLFramebuffer;

  constructor(
    device: Device,
    readonly side: number,
    layers: number,
  ) {
    super(device);
    const { gl, state } = device;
    state.editTexture(gl.TEXTURE_2D_ARRAY, this.handle);
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.DEPTH_COMPONENT24, side, side, layers);
    for (const [name, value] of [
      [gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE],
      [gl.TEXTURE_MIN_FILTER, gl.LINEAR],
      [gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE],
      [gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE],
    ]) {
      gl.texParameteri(gl.TEXTURE_2D_ARRAY, name, value);
    }
    this.#framebuffer = gl.createFramebuffer();
  }

  /** Directs drawing to one layer, and clears it. */
  begin(layer: number): void {
    const { gl, state } = this.device;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, this.handle, 0, layer);
    gl.viewport(0, 0, this.side, this.side);
    state.setDepth('write');
    gl.clear(gl.DEPTH_BUFFER_BIT);
  }

  override bind(unit: number): void {
    this.device.state.bindTexture(unit, this.device.gl.TEXTURE_2D_ARRAY, this.handle, null);
  }

  override dispose(): void {
    this.device.gl.deleteFramebuffer(this.#framebuffer);
    super.dispose();
  }
}
