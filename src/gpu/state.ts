export type Side = 'front' | 'back' | 'both';
export type Blend = 'normal' | 'add' | 'multiply' | 'none';

/**
 * `write` tests and writes depth, `test` only tests it, and `ignore` does neither. `nearer` is a test that fails at
 * equal depth, and `tolerant` one with a polygon offset that absorbs rounding. `only` writes depth and no colour.
 */
export type DepthUse = 'write' | 'only' | 'test' | 'nearer' | 'tolerant' | 'ignore';

/** How many depth buffer steps two coplanar meshes can differ by, when they face the camera. */
export const DEPTH_TOLERANCE = 4;

/** The unit on which textures are edited. WebGL 2 has at least 32 units, and no program of ours uses the last. */
const EDITING_UNIT = 31;

/** A cache of the context's GL state, so that setting what is already set costs no call. */
export class State {
  /** Vertices snap to a subpixel grid, so depth errs by this fraction of its slope per pixel. */
  readonly slopeTolerance: number;
  #program: WebGLProgram | null = null;
  #vertexArray: WebGLVertexArrayObject | null = null;
  #blend: Blend = 'none';
  #side: Side = 'both';
  #isMirrored = false;
  #depth: DepthUse = 'ignore';
  #activeUnit = 0;
  readonly #textures: WebGLTexture[] = [];
  readonly #samplers: (WebGLSampler | null)[] = [];

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.slopeTolerance = 2.5 / 2 ** (gl.getParameter(gl.SUBPIXEL_BITS) as number);
    gl.polygonOffset(-this.slopeTolerance, -DEPTH_TOLERANCE);
  }

  useProgram(program: WebGLProgram | null): void {
    if (program !== this.#program) this.gl.useProgram((this.#program = program));
  }

  bindVertexArray(vertexArray: WebGLVertexArrayObject | null): void {
    if (vertexArray !== this.#vertexArray) this.gl.bindVertexArray((this.#vertexArray = vertexArray));
  }

  bindTexture(unit: number, target: GLenum, texture: WebGLTexture, sampler: WebGLSampler | null): void {
    if (sampler !== this.#samplers[unit]) this.gl.bindSampler(unit, (this.#samplers[unit] = sampler));
    if (texture === this.#textures[unit]) return;
    this.#activate(unit);
    this.gl.bindTexture(target, (this.#textures[unit] = texture));
  }

  editTexture(target: GLenum, texture: WebGLTexture): void {
    this.#activate(EDITING_UNIT);
    this.bindTexture(EDITING_UNIT, target, texture, null);
  }

  /** Shaders output straight alpha, and the framebuffer holds premultiplied colour. */
  setBlend(blend: Blend): void {
    if (blend === this.#blend) return;
    const { gl } = this;
    this.#toggle(gl.BLEND, (this.#blend = blend) !== 'none');
    if (blend === 'normal')
      gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    else if (blend === 'add') gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE, gl.ONE, gl.ONE);
    else if (blend === 'multiply') gl.blendFuncSeparate(gl.DST_COLOR, gl.ZERO, gl.ZERO, gl.ONE);
  }

  setFaces(side: Side, isMirrored: boolean): void {
    const { gl } = this;
    if (isMirrored !== this.#isMirrored) gl.frontFace(isMirrored ? gl.CW : gl.CCW);
    this.#isMirrored = isMirrored;
    if (side === this.#side) return;
    this.#toggle(gl.CULL_FACE, (this.#side = side) !== 'both');
    gl.cullFace(side === 'back' ? gl.FRONT : gl.BACK);
  }

  setDepth(depth: DepthUse): void {
    if (depth === this.#depth) return;
    const { gl } = this;
    const hasColor = depth !== 'only';
    this.#toggle(gl.DEPTH_TEST, (this.#depth = depth) !== 'ignore');
    this.#toggle(gl.POLYGON_OFFSET_FILL, depth === 'tolerant');
    // At equal depth, what is drawn later shows.
    gl.depthFunc(depth === 'nearer' ? gl.LESS : gl.LEQUAL);
    // The depth mask also applies to clearing, which is done with `ignore`.
    gl.depthMask(depth === 'write' || depth === 'ignore' || !hasColor);
    gl.colorMask(hasColor, hasColor, hasColor, hasColor);
  }

  #activate(unit: number): void {
    if (unit !== this.#activeUnit) this.gl.activeTexture(this.gl.TEXTURE0 + (this.#activeUnit = unit));
  }

  #toggle(capability: GLenum, isOn: boolean): void {
    if (isOn) this.gl.enable(capability);
    else this.gl.disable(capability);
  }
}
