import type { Color } from '../values/color.js';
import { Cache } from './cache.js';
import { State } from './state.js';

const CLEAR = [0, 0, 0, 0] as const;

/** One WebGL context, and all that is cached in it. When the context is lost the device is simply dropped. */
export class Device {
  /** Once WebGL has worked on this page, a failure to create a context is taken to be temporary. */
  static hasWorked = false;
  /** Programs with their uniforms and textures bound. */
  readonly bindings = new Cache();
  readonly programs = new Cache();
  readonly vertexArrays = new Cache();
  readonly buffers = new Cache();
  readonly textures = new Cache();
  readonly samplers = new Cache();
  readonly state: State;
  readonly parallelCompile: KHR_parallel_shader_compile | null;
  /** The size limit of a texture, a target or the canvas, in pixels. */
  readonly largestSide: number;
  readonly #listening = new AbortController();

  private constructor(
    readonly canvas: HTMLCanvasElement,
    readonly gl: WebGL2RenderingContext,
    readonly antialias: boolean,
    onLost: () => void,
  ) {
    this.state = new State(gl);
    this.parallelCompile = gl.getExtension('KHR_parallel_shader_compile');
    this.largestSide = Math.min(
      gl.getParameter(gl.MAX_TEXTURE_SIZE) as number,
      gl.getParameter(gl.MAX_RENDERBUFFER_SIZE) as number,
    );
    canvas.addEventListener('webglcontextlost', onLost, { signal: this.#listening.signal });
  }

  static create(canvas: HTMLCanvasElement, antialias: boolean, onLost: () => void): Device | undefined {
    // The drawing buffer is preserved for printing, "Save image" and screenshot libraries.
    const gl = canvas.getContext('webgl2', { antialias, stencil: true, preserveDrawingBuffer: true });
    Device.hasWorked ||= !!gl;
    return gl && !gl.isContextLost() ? new Device(canvas, gl, antialias, onLost) : undefined;
  }

  get isLost(): boolean {
    return this.gl.isContextLost();
  }

  /** Directs drawing to a target, or to the canvas if there is none. */
  drawTo(
    target: { destination: WebGLFramebuffer } | undefined,
    width: number,
    height: number,
    x = 0,
    y = 0,
  ): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, target?.destination ?? null);
    gl.viewport(x, y, width, height);
  }

  clear(background: Color = CLEAR): void {
    const { gl } = this;
    const alpha = background[3];
    gl.clearColor(background[0] * alpha, background[1] * alpha, background[2] * alpha, alpha);
    this.state.setDepth('ignore');
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
  }

  /** Frees what nothing holds any more. Bindings and VAOs go first, since they hold the others. */
  sweep(): void {
    this.bindings.sweep();
    this.vertexArrays.sweep();
    this.buffers.sweep();
    this.programs.sweep();
    this.textures.sweep();
    this.samplers.sweep();
  }

  /** Loses the context now. Otherwise it would count against the browser's limit until garbage collection. */
  destroy(): void {
    this.#listening.abort();
    this.gl.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
