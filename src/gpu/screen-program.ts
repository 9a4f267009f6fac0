import { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Filter, Wraps } from '../values/sampling.js';
import { Holdings } from './cache.js';
import type { Device } from './device.js';
import { Program } from './program.js';
import type { Blend, DepthUse } from './state.js';
import { Sampler, Texture } from './textures.js';

type Values = Readonly<Record<string, number | ArrayLike<number> | Texture | undefined>>;

const VERTEX = `#version 300 es
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID == 1 ? 2 : 0, gl_VertexID == 2 ? 2 : 0);
  gl_Position = vec4(2. * uv - 1., 0, 1);
}`;

const header = (resultType: string): string => `#version 300 es
precision highp float;
uniform highp sampler2D source;
in vec2 uv;
layout(location = 0) out ${resultType} result;
#line 1
`;

/** A built-in full-screen shader: it reads one texture, `source`, and writes `result` at each `uv` of the viewport. */
export class ScreenProgram {
  readonly #holdings = new Holdings();
  readonly #program: Program;
  readonly #sampler: Sampler;

  constructor(
    private readonly device: Device,
    fragment: string,
    wrap: Wraps,
    filter: Filter,
    resultType: 'vec4' | 'uvec4' = 'vec4',
    /** With a vertex stage of its own, the caller draws after `use`. */
    vertex = VERTEX,
  ) {
    const source = { vertex: { text: vertex }, fragment: { text: header(resultType) + fragment } };
    this.#program = this.#holdings.take(
      device.programs,
      vertex + fragment,
      () => new Program(device, source),
    );
    this.#sampler = Sampler.take(this.#holdings, device, wrap, filter);
  }

  /** Throws if the shader does not compile, or has a uniform that `values` cannot feed. */
  check(values: Values): void {
    const failure = this.#program.finish();
    if (failure) throw failure();
    const { gl } = this.device;
    if (gl.getProgramParameter(this.#program.handle, gl.ACTIVE_UNIFORM_BLOCKS))
      throw new Diagnostic('unsupported', 'its pass has a uniform block. Declare plain uniforms.');
    for (const { name, type } of this.#program.uniforms) {
      if (name in values && values[name] instanceof Texture === (type.scalar === 'sampler')) continue;
      throw new Diagnostic('unfed-uniform', `its pass gives no fitting value to "${type.name} ${name}".`);
    }
  }

  draw(source: Texture, values: Values = {}, blend: Blend = 'none', depth: DepthUse = 'ignore'): void {
    const { gl } = this.device;
    this.use(source, values, blend, depth);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  use(source: Texture, values: Values, blend: Blend, depth: DepthUse): void {
    const { state } = this.device;
    this.#program.finish();
    state.useProgram(this.#program.handle);
    state.bindVertexArray(null);
    state.setBlend(blend);
    state.setDepth(depth);
    state.setFaces('both', false);
    for (const uniform of this.#program.uniforms) {
      const value = uniform.name === 'source' ? source : values[uniform.name];
      if (value instanceof Texture) value.bind(uniform.unit, this.#sampler);
      else if (value !== undefined) uniform.set(typeof value === 'number' ? [value] : value);
    }
  }

  dispose(): void {
    this.#holdings.release();
  }
}
