import { Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { outline } from '../../glsl/outline.js';
import type { Program } from '../../gpu/program.js';
import type { Frame } from '../../kernel/frame/frame.js';
import { Order, type NodeDiagnostic, type Pass } from '../../kernel/frame/pass.js';
import { ResourceNode } from '../../kernel/graph/node.js';
import { NONE } from '../../support/collections.js';
import { MaterialProgram, type Material } from '../material/index.js';
import { SCREEN_FEED } from './glsl/screen-feed.js';

/** The diagnostic for a shader that has no meshes, and cannot be full-screen because it has a vertex stage. */
const NOTHING_TO_DRAW = warning(
  'missing-mesh',
  'it has a vertex stage and no mesh, so nothing is drawn. Add a <gl-mesh>, or leave that stage out to paint the whole picture.',
);

class ScreenShader extends MaterialProgram {
  constructor(frame: Frame, material: Material) {
    super(frame, material, undefined);
    this.compile();
  }

  protected compile(): void {
    const isTexture = this.frame.layer.node instanceof ResourceNode;
    this.start(
      { shading: 'unlit', shape: 'screen', hasUvs: true, maps: NONE, chunks: [] },
      () => this.material.code!.fragment!,
      () => ({ feed: SCREEN_FEED, output: isTexture ? 'as-is' : 'straight-alpha' }),
    );
  }

  protected checkAttributes({ attributes: [unfed] }: Program): void {
    if (!unfed) return;
    const offer = 'With no mesh, it has only position, normal and uv.';
    throw new Diagnostic('unfed-attribute', `nothing feeds the shader's attribute ${unfed.name}. ${offer}`);
  }
}

/** Draws a shader that has no meshes beside it over its whole layer, with no geometry, batch or camera. */
export class ScreenPass implements Pass {
  static readonly order = Order.Opaque;

  static isWanted({ layer }: Frame): unknown {
    return layer.fullScreen;
  }

  /** At most one. */
  programs: ScreenShader[] = [];
  #material!: Material;
  /** Whether the shader writes every pixel. */
  #coversAll = false;

  constructor(private readonly frame: Frame) {}

  /** Textures and effects hand on straight alpha. Only the canvas's own picture is blended. */
  get #blends(): boolean {
    return (this.frame.target?.isPremultiplied ?? true) && this.programs[0].hasUnknownAlpha;
  }

  get coversTarget(): boolean {
    // The scene's target, which is premultiplied, also has a depth buffer to clear: an effect may read it.
    return this.#coversAll && !this.#blends && !this.frame.target?.isPremultiplied;
  }

  regroup(): void {
    const { layer } = this.frame;
    const before = this.#material as Material | undefined;
    const { code, key } = (this.#material = layer.fullScreen as Material);
    if (key === before?.key) return;
    this.hostDisconnected();
    // An effect has no meshes to wait for, so it fills its layer even with a vertex shader, as three.js effects have.
    const fills = code?.fragment && (!code.vertex || layer.node.reworksPicture);
    this.programs = fills ? [new ScreenShader(this.frame, this.#material)] : [];
  }

  prepare(): void {
    this.#coversAll = this.programs.some(
      ({ isDrawable, isUnbounded, options, material }) =>
        isDrawable &&
        !isUnbounded &&
        !options.chunks.length &&
        !outline(material.code!.fragment!).words.has('discard'),
    );
  }

  draw(): void {
    const { frame } = this;
    const { gl, state } = frame.device;
    const [program] = this.programs;
    if (!program?.isDrawable) return;
    program.bind();
    state.setBlend(this.#blends ? 'normal' : 'none');
    state.setDepth('ignore');
    state.setFaces('both', false);
    state.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    frame.drawCalls++;
  }

  diagnostics(): Iterable<NodeDiagnostic> {
    const material = this.frame.layer.fullScreen as Material;
    const { shader, code } = material;
    return (
      this.programs[0]?.diagnostics(shader!, material) ?? (code?.vertex ? [[shader!, NOTHING_TO_DRAW]] : NONE)
    );
  }

  hostDisconnected(): void {
    this.programs[0]?.dispose();
  }
}
