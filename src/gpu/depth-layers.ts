import type { Device } from './device.js';

interface DepthLayer {
  texture: WebGLTexture;
  /** An occlusion query: whether any fragment was drawn in this layer's slice. */
  query: WebGLQuery;
  width: number;
  height: number;
}

/** The textures of depth peeling: layer n holds the depth of the nth nearest surface at each pixel. */
export class DepthLayers {
  readonly #framebuffer: WebGLFramebuffer;
  readonly #layers: DepthLayer[];

  /** A layer takes memory only once it is drawn to. */
  constructor(
    private readonly device: Device,
    count: number,
  ) {
    const { gl, state } = device;
    this.#framebuffer = gl.createFramebuffer();
    this.#layers = Array.from({ length: count }, () => {
      const texture = gl.createTexture();
      state.editTexture(gl.TEXTURE_2D, texture);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      return { texture, query: gl.createQuery(), width: 0, height: 0 };
    });
  }

  /** Directs drawing to one layer, and clears it. */
  begin(index: number, width: number, height: number): void {
    const { gl, state } = this.device;
    const layer = this.#layers[index];
    this.#resize(layer, width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, layer.texture, 0);
    state.setDepth('write');
    gl.clear(gl.DEPTH_BUFFER_BIT);
  }

  bind(index: number, unit: number): void {
    this.device.state.bindTexture(unit, this.device.gl.TEXTURE_2D, this.#layers[index].texture, null);
  }

  /** Notes whether `draw` leaves any fragment, for `occupiedSlices` to tell later. */
  watchSlice(index: number, draw: () => void): void {
    const { gl } = this.device;
    gl.beginQuery(gl.ANY_SAMPLES_PASSED, this.#layers[index].query);
    draw();
    gl.endQuery(gl.ANY_SAMPLES_PASSED);
  }

  /** How many of the first `count` slices are in use, or `undefined` until the query of slice 0, the last, is done. */
  occupiedSlices(count: number): number | undefined {
    const { gl } = this.device;
    if (!gl.getQueryParameter(this.#layers[0].query, gl.QUERY_RESULT_AVAILABLE)) return undefined;
    while (count && !gl.getQueryParameter(this.#layers[count - 1].query, gl.QUERY_RESULT)) count--;
    return count;
  }

  /** Frees the memory of all but the first `count` layers. */
  trim(count: number): void {
    for (const layer of this.#layers.slice(count)) if (layer.width > 1) this.#resize(layer, 1, 1);
  }

  dispose(): void {
    const { gl } = this.device;
    gl.deleteFramebuffer(this.#framebuffer);
    for (const { texture, query } of this.#layers) {
      gl.deleteTexture(texture);
      gl.deleteQuery(query);
    }
  }

  #resize(layer: DepthLayer, width: number, height: number): void {
    if (layer.width === width && layer.height === height) return;
    const { gl, state } = this.device;
    state.editTexture(gl.TEXTURE_2D, layer.texture);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.DEPTH_COMPONENT24,
      width,
      height,
      0,
      gl.DEPTH_COMPONENT,
      gl.UNSIGNED_INT,
      null,
    );
    Object.assign(layer, { width, height });
  }
}
