import { ROW_FLOATS } from '../values/instance-layout.js';
import type { Device } from './device.js';

/** The copy of a scene's instance table on the GPU. */
export class InstanceTexture {
  readonly #handle: WebGLTexture;
  #rows = 0;

  constructor(
    private readonly device: Device,
    private readonly table: { readonly floats: Float32Array; readonly dirtyRows: Uint8Array },
  ) {
    const { gl, state } = device;
    this.#handle = gl.createTexture();
    state.editTexture(gl.TEXTURE_2D, this.#handle);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  }

  /** Uploads each range of consecutive dirty rows. */
  sync(): void {
    const { gl, state } = this.device;
    const { floats, dirtyRows } = this.table;
    const width = ROW_FLOATS / 4;
    if (dirtyRows.length !== this.#rows) {
      state.editTexture(gl.TEXTURE_2D, this.#handle);
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGBA32F,
        width,
        (this.#rows = dirtyRows.length),
        0,
        gl.RGBA,
        gl.FLOAT,
        floats,
      );
      dirtyRows.fill(0);
    }
    for (let first = dirtyRows.indexOf(1); first >= 0; first = dirtyRows.indexOf(1, first)) {
      let end = first;
      while (dirtyRows[end]) dirtyRows[end++] = 0;
      state.editTexture(gl.TEXTURE_2D, this.#handle);
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        first,
        width,
        end - first,
        gl.RGBA,
        gl.FLOAT,
        floats,
        first * ROW_FLOATS,
      );
    }
  }

  bind(unit: number): void {
    this.device.state.bindTexture(unit, this.device.gl.TEXTURE_2D, this.#handle, null);
  }

  dispose(): void {
    this.device.gl.deleteTexture(this.#handle);
  }
}
