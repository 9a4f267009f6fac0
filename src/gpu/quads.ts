import type { Device } from './device.js';

/** An instance of four vertices would leave most of a GPU idle, so each instance has this many quads. */
export const QUADS_PER_INSTANCE = 4096;

const CORNERS = [0, 1, 2, 2, 1, 3];

/** Draws quads that have no attributes. A vertex stage finds its place from `gl_VertexID` and `gl_InstanceID`. */
export class Quads {
  readonly #vertexArray: WebGLVertexArrayObject;
  readonly #indices: WebGLBuffer;

  constructor(private readonly device: Device) {
    const { gl, state } = device;
    const indices = new Uint16Array(6 * QUADS_PER_INSTANCE).map(
      (_, at) => 4 * Math.floor(at / 6) + CORNERS[at % 6],
    );
    state.bindVertexArray((this.#vertexArray = gl.createVertexArray()));
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (this.#indices = gl.createBuffer()));
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
  }

  /** The last instance may go past `count`. */
  draw(count: number): void {
    const { gl, state } = this.device;
    const each = Math.min(count, QUADS_PER_INSTANCE);
    state.bindVertexArray(this.#vertexArray);
    gl.drawElementsInstanced(gl.TRIANGLES, 6 * each, gl.UNSIGNED_SHORT, 0, Math.ceil(count / each));
  }

  dispose(): void {
    const { gl, state } = this.device;
    state.bindVertexArray(null);
    gl.deleteVertexArray(this.#vertexArray);
    gl.deleteBuffer(this.#indices);
  }
}
