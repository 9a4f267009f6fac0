import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import { absoluteUrl } from '../../kernel/element/urls.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Readiness } from '../../kernel/graph/node.js';
import { syncPropertyUniforms } from '../material/index.js';
import { SHADERS } from './chunk.js';
import { loadGlsl } from './glsl-file.js';
import { ShaderNode, type SHADER_ATTRIBUTES } from './shader-node.js';

/**
 * GLSL for every mesh at or under its parent. With no vertex stage and no meshes beside it, it paints its parent
 * whole. A stage comes from its attribute, else its `-src` attribute, else a `<script type="x-shader/x-vertex">` or
 * `x-shader/x-fragment` child; bare text is the fragment stage. A missing stage is supplied. Source that defines
 * `displace` or `surface`, and no `main`, adds to the lit material.
 *
 * @tag gl-shader
 * @fires gl-load - A file that it names has loaded.
 */
export class GlShader extends GlElement {
  /** @internal */
  static override Node: NodeClass = ShaderNode;
  /** @internal */
  static override readonly category = 'shader';
  /** @internal */
  static override readonly accepts = ['input'];
  /** @ignore */
  declare readonly node: ShaderNode;

  override connectedCallback(): void {
    super.connectedCallback();
    // Fixes the base now: URLs in the GLSL are relative to the page as it is, however late they are read.
    this.baseOf('text');
  }

  protected override valueChanged(key: string): void {
    if (key === 'uniforms') syncPropertyUniforms(this.node);
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    // Until the chunk has loaded, or if it never does, the meshes must not be drawn with the built-in material.
    if (!SHADERS.module) node.setCode(undefined, false);
    const shaders = deps.chunk(SHADERS, Readiness.Blocking);
    if (shaders) return shaders.readShader(this, deps);
    for (const stage of ['vertex', 'fragment'] as const) {
      const key = `${stage}Src` as const;
      const src = !node[stage] && node[key];
      if (src && !src.startsWith('#')) deps.attempt(() => loadGlsl(absoluteUrl(src, this.baseOf(key)), deps));
    }
  }
}

export interface GlShader extends InputsOf<typeof SHADER_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-shader': GlShader;
  }
}
