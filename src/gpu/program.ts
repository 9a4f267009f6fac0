import { Diagnostic } from '../diagnostics/diagnostic.js';
import { authorsNames } from '../glsl/names.js';
import type { ProgramSource } from '../glsl/program-types.js';
import type { Device } from './device.js';
import { glslType, type GlslType } from './glsl-types.js';

export interface ProgramAttribute {
  name: string;
  type: GlslType;
  location: number;
}

class PlainUniform {
  /** What the GPU has, so that an equal value costs no call. Uniforms start as zero. */
  readonly #current: Float32Array | Int32Array | Uint32Array;
  readonly #upload: () => void;
  /** For a sampler, the texture unit of its first element. */
  unit = 0;

  constructor(
    gl: WebGL2RenderingContext,
    location: WebGLUniformLocation,
    /** As the author wrote it, without "[0]" at the end. */
    readonly name: string,
    readonly type: GlslType,
    /** The length, for an array. The compiler may drop unused elements from the end. */
    readonly length: number | undefined,
  ) {
    const { scalar, components, columns } = type;
    const [Numbers, suffix] =
      scalar === 'float' ? [Float32Array, 'f'] : scalar === 'uint' ? [Uint32Array, 'ui'] : [Int32Array, 'i'];
    const current = (this.#current = new Numbers(components * (length ?? 1)));
    this.#upload =
      columns > 1
        ? gl[`uniformMatrix${type.name.slice(3)}fv` as 'uniformMatrix4fv'].bind(gl, location, false, current)
        : gl[`uniform${components}${suffix}v` as 'uniform1fv'].bind(gl, location, current);
  }

  /** Takes as many numbers as the uniform holds. The program must be in use. */
  set(numbers: ArrayLike<number>): void {
    const current = this.#current;
    let differs = false;
    for (let i = 0; i < current.length; i++) {
      const before = current[i];
      current[i] = numbers[i];
      if (current[i] !== before) differs = true;
    }
    if (differs) this.#upload();
  }
}

/** A uniform that takes numbers: a plain one, or a member of a uniform block. */
export type ProgramUniform = Pick<PlainUniform, keyof PlainUniform>;

const STAGES = ['vertex', 'fragment'] as const;

export class Program {
  readonly handle: WebGLProgram;
  readonly attributes: ProgramAttribute[] = [];
  readonly uniforms: ProgramUniform[] = [];
  readonly #shaders: WebGLShader[];
  #outcome?: { failure?: (source?: ProgramSource) => Diagnostic };

  /** Starts to compile and link. Nothing blocks on the result until `finish`. */
  constructor(
    private readonly device: Device,
    source: Record<'vertex' | 'fragment', { text: string }>,
  ) {
    const { gl } = device;
    this.handle = gl.createProgram();
    this.#shaders = STAGES.flatMap((stage) => {
      const shader = gl.createShader(stage === 'vertex' ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
      if (!shader) return [];
      gl.shaderSource(shader, source[stage].text);
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
      return shader;
    });
    if (this.#shaders.length) gl.linkProgram(this.handle);
  }

  /** Whether `finish` would return without blocking, as far as the browser will say. */
  get isReady(): boolean {
    const { gl, parallelCompile } = this.device;
    return (
      !!this.#outcome ||
      !parallelCompile ||
      gl.getProgramParameter(this.handle, parallelCompile.COMPLETION_STATUS_KHR) !== false
    );
  }

  /** Reads the result, once. Sources that differ only in comments share a program, so a failure is worded for each. */
  finish(): ((source?: ProgramSource) => Diagnostic) | undefined {
    return (this.#outcome ??= { failure: this.#readOutcome() }).failure;
  }

  dispose(): void {
    const { gl } = this.device;
    // A program in use would outlive its deletion.
    this.device.state.useProgram(null);
    gl.deleteProgram(this.handle);
    for (const shader of this.#shaders) gl.deleteShader(shader);
  }

  #readOutcome(): ((source?: ProgramSource) => Diagnostic) | undefined {
    const { gl } = this.device;
    if (this.device.isLost) return undefined;
    if (gl.getProgramParameter(this.handle, gl.LINK_STATUS)) {
      const unsupported = this.#reflect();
      return unsupported ? () => new Diagnostic('unsupported', unsupported) : undefined;
    }
    const failed = this.#shaders.findIndex((shader) => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
    const log =
      (failed < 0 ? gl.getProgramInfoLog(this.handle) : gl.getShaderInfoLog(this.#shaders[failed])) ?? '';
    return (source) =>
      source?.dialects?.explainLog(source, STAGES[failed], log) ??
      new Diagnostic(
        failed < 0 ? 'shader-link' : 'shader-compile',
        `the GPU refuses the shader: ${log.replaceAll('\0', '').trim()}`,
      );
  }

  /** Lists the inputs, or says which one cannot be bound. Every query returns null once the context is lost. */
  #reflect(): string | undefined {
    const { gl, state } = this.device;
    const { handle } = this;
    for (let i = gl.getProgramParameter(handle, gl.ACTIVE_ATTRIBUTES) as number; i-- > 0;) {
      const info = gl.getActiveAttrib(handle, i);
      if (!info || info.name.startsWith('gl_')) continue;
      const location = gl.getAttribLocation(handle, info.name);
      this.attributes.push({ name: authorsNames(info.name), type: glslType(gl, info.type)!, location });
    }
    state.useProgram(handle);
    let units = 0;
    for (let i = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS) as number; i-- > 0;) {
      const info = gl.getActiveUniform(handle, i);
      if (!info || info.name.startsWith('gl_')) continue;
      const name = authorsNames(info.name).replace(/\[0\]$/, '');
      const location = gl.getUniformLocation(handle, info.name);
      const type = glslType(gl, info.type);
      // A block's members have no location. Nor, in WebKit, have uniforms that its driver has dropped as unused.
      if (!location) continue;
      if (!type) return `no element feeds the shadow sampler ${name}.`;
      const uniform = new PlainUniform(
        gl,
        location,
        name,
        type,
        info.name.endsWith('[0]') ? info.size : undefined,
      );
      this.uniforms.push(uniform);
      if (type.scalar !== 'sampler') continue;
      uniform.unit = units;
      uniform.set(Array.from({ length: info.size }, () => units++));
    }
    return undefined;
  }
}
