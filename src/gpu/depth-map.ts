import type { Device } from './device.js';
import { Texture } from './textures.js';

/** A square depth texture to draw to. Shaders read it with `texelFetch`, as depths cannot be filtered. */
export class DepthMap extends Texture {
  readonly destination: WebGLFramebuffer;

  constructor(device: Device, side: number) {
    super(device);
    const { gl, state } = device;
    this.width = this.height = side;
    state.editTexture(gl.TEXTURE_2D, this.handle);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, side, side);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, (this.destination = gl.createFramebuffer()));
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.handle, 0);
  }

  /** Directs drawing to the map, and clears it. */
  begin(): void {
    const { device } = this;
    device.drawTo(this, this.width, this.height);
    device.state.setDepth('write');
    device.gl.clear(device.gl.DEPTH_BUFFER_BIT);
  }

  override bind(unit: number): void {
    this.device.state.bindTexture(unit, this.target, this.handle, null);
  }

  override dispose(): void {
    this.device.gl.deleteFramebuffer(this.destination);
    super.dispose();
  }
}
