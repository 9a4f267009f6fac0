import type { Filter, Wrap } from '../values/sampling.js';
import { Holdings } from './cache.js';
import type { Device } from './device.js';
import { Program } from './program.js';
import type { Blend } from './state.js';
import { Sampler, type Texture } from './textures.js';

const VERTEX = `#version 300 es
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID == 1 ? 2 : 0, gl_VertexID == 2 ? 2 : 0);
  gl_Position = vec4(2. * uv - 1., 0, 1);
}`;

const HEADER = `#version 300 es
precision highp float;
uniform highp sampler2D source;
in vec2 uv;
out vec4 result;
`;

/** A built-in full-screen shader: it reads one texture, `source`, and writes `result` at each `uv` of the viewport. */
export class ScreenProgram {
  readonly #holdings = new Holdings();
  readonly #program: Program;
  readonly #sampler: Sampler;

  constructor(
    private readonly device: Device,
    fragment: string,
    wrap: readonly [Wrap, Wrap],
    filter: Filter,
  ) {
    const source = { vertex: { text: VERTEX }, fragment: { text: HEADER + fragment } };
    this.#program = this.#holdings.take(device.programs, fragment, () => new Program(device, source));
    this.#sampler = Sampler.take(this.#holdings, device, wrap, filter);
  }

  draw(source: Texture, values: Record<string, ArrayLike<number>> = {}, blend: Blend = 'none'): void {
    const { gl, state } = this.device;
    this.#program.finish();
    state.useProgram(this.#program.handle);
    state.bindVertexArray(null);
    state.setBlend(blend);
    state.setDepth('ignore');
    state.setFaces('both', false);
    source.bind(0, this.#sampler);
    for (const uniform of this.#program.uniforms)
      if (uniform.name in values) uniform.set(values[uniform.name]);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  dispose(): void {
    this.#holdings.release();
  }
}
