import { Holdings } from '../../../gpu/cache.js';
import { Program } from '../../../gpu/program.js';
import type { DepthUse } from '../../../gpu/state.js';
import { Sampler, Texture } from '../../../gpu/textures.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import type { Color } from '../../../values/color.js';
import type { ClipPoint } from '../layout/box-view.js';
import { FRAGMENT, VERTEX } from './glsl/quads.js';

/** The sizes of the attributes `position`, `shape` and `color`. */
const FIELDS = [4, 3, 4];
const VERTEX_FLOATS = 11;
const TRIANGLES = [0, 1, 2, 2, 1, 3];
/** A `shape` that covers its whole quad. */
export const SOLID = [0, 0, 1];

/** Gathers quads, and draws them in one call. A figure has a few hundred at most, so they are made anew for each view. */
export class Quads {
  readonly atlas: Texture;
  readonly #holdings = new Holdings();
  readonly #program: Program;
  readonly #sampler: Sampler;
  readonly #buffer: WebGLBuffer;
  readonly #vertexArray: WebGLVertexArrayObject;
  #floats = new Float32Array(1 << 12);
  #length = 0;

  constructor(private readonly frame: Frame) {
    const { device } = frame;
    const { gl, state } = device;
    const source = { vertex: { text: VERTEX }, fragment: { text: FRAGMENT } };
    this.#program = this.#holdings.take(device.programs, FRAGMENT, () => new Program(device, source));
    this.#sampler = Sampler.take(this.#holdings, device, ['clamp', 'clamp'], 'nearest');
    this.atlas = new Texture(device);
    this.atlas.write(1, 1, 'rgba8', new Uint8Array(4));
    state.bindVertexArray((this.#vertexArray = gl.createVertexArray()));
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.#buffer = gl.createBuffer()));
    let offset = 0;
    FIELDS.forEach((size, location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 4 * VERTEX_FLOATS, 4 * offset);
      offset += size;
    });
  }

  /** Adds a quad by its corners: two along one side, then the two across from those. */
  add(
    cornerAt: (corner: number) => readonly [position: ClipPoint, shape: readonly number[], color: Color],
  ): void {
    if (this.#length + TRIANGLES.length * VERTEX_FLOATS > this.#floats.length) {
      const old = this.#floats;
      (this.#floats = new Float32Array(2 * old.length)).set(old);
    }
    const corners = [0, 1, 2, 3].map(cornerAt);
    for (const corner of TRIANGLES)
      for (const field of corners[corner]) for (const value of field) this.#floats[this.#length++] = value;
  }

  /** The clip-space point at a place in the frame's pixels, from its top left. */
  atPixel(x: number, y: number, depth = 0): ClipPoint {
    const { width, height } = this.frame;
    return [(2 * x) / width - 1, 1 - (2 * y) / height, depth, 1];
  }

  /** Adds a line that is one CSS pixel wide and has smooth sides, between two points in clip space with a w of 1. */
  addLine(from: ClipPoint, to: ClipPoint, color: Color): void {
    const { width, height, pixelRatio } = this.frame;
    const [dx, dy] = [(to[0] - from[0]) * width, (to[1] - from[1]) * height];
    const length = Math.hypot(dx, dy);
    if (!(length > 0)) return;
    const radius = Math.max(pixelRatio, 1) / 2;
    const reach = radius + 1;
    this.add((corner) => {
      const [x, y, z] = corner & 1 ? to : from;
      const side = corner & 2 ? reach : -reach;
      const position = [x - (2 * side * dy) / length / width, y + (2 * side * dx) / length / height, z, 1];
      return [position, [0, side, radius], color];
    });
  }

  draw(depth: DepthUse): void {
    const { gl, state } = this.frame.device;
    const count = this.#length / VERTEX_FLOATS;
    if (!count) return;
    const failure = this.#program.finish();
    if (failure) throw failure();
    state.useProgram(this.#program.handle);
    state.bindVertexArray(this.#vertexArray);
    state.setBlend('normal');
    state.setDepth(depth);
    state.setFaces('both', false);
    this.atlas.bind(0, this.#sampler);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.bufferData(gl.ARRAY_BUFFER, this.#floats.subarray(0, this.#length), gl.STREAM_DRAW);
    gl.drawArrays(gl.TRIANGLES, 0, count);
    this.#length = 0;
    this.frame.drawCalls++;
  }

  dispose(): void {
    const { gl, state } = this.frame.device;
    state.bindVertexArray(null);
    gl.deleteVertexArray(this.#vertexArray);
    gl.deleteBuffer(this.#buffer);
    this.atlas.dispose();
    this.#holdings.release();
  }
}
