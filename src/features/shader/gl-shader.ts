import { absoluteUrl } from '../../kernel/element/urls.js';
import type { NodeKind } from '../../kernel/graph/node.js';
import { ShaderNode, syncPropertyUniforms } from '../../kernel/graph/resource-nodes.js';
import { text, verbatim, type TextInput } from '../../values/parsers.js';
import { uniformValues, type UniformsInput } from '../../values/uniform-value.js';
import { attribute, property } from '../../kernel/element/attributes.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { loadGlsl, SHADERS } from './chunk.js';
import { SPATIAL_PARENTS } from '../../kernel/graph/spatial-element.js';

const PARENTS: readonly NodeKind[] = [...SPATIAL_PARENTS, 'effect'];

/**
 * GLSL for every mesh at or under its parent. With no vertex stage and no meshes beside it, it paints its parent
 * whole. A stage comes from its attribute, else its `-src` attribute, else a `<script type="x-shader/x-vertex">` or
 * `x-shader/x-fragment` child; bare text is the fragment stage. A missing stage is supplied.
 *
 * @tag gl-shader
 * @fires gl-load - A file that it names has loaded.
 */
export class GlShader extends GlElement {
  /** @internal */
  static readonly tag = 'gl-shader';
  /** @internal */
  static readonly Node = ShaderNode;
  /** @internal */
  readonly node = new ShaderNode(this);

  /** The source of the vertex stage. */
  @attribute(verbatim) vertex: TextInput;

  /** The source of the fragment stage. */
  @attribute(verbatim) fragment: TextInput;

  /** The URL of the vertex stage, or the `#id` of an element that holds it. */
  @attribute(text) vertexSrc: TextInput;

  /** The URL of the fragment stage, or the `#id` of an element that holds it. */
  @attribute(text) fragmentSrc: TextInput;

  /** Values for its uniforms, by name. */
  @property(uniformValues) uniforms: UniformsInput;

  /** @internal */
  get parents(): readonly NodeKind[] {
    return PARENTS;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // The URLs in its text are relative to the page as it is now, however long it takes to read them.
    this.baseOf('text');
  }

  protected override valueChanged(key: string): void {
    if (key === 'uniforms') syncPropertyUniforms(this.node);
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    // Until the part is there, or if it never is, its meshes must not be drawn with the built-in material.
    if (!SHADERS.module) node.setCode(undefined, false);
    const shaders = deps.chunkBeforeDrawing(SHADERS);
    if (shaders) return shaders.readShader(this, deps);
    for (const stage of ['vertex', 'fragment'] as const) {
      const key = `${stage}Src` as const;
      const src = !node[stage] && node[key];
      if (src && !src.startsWith('#')) deps.attempt(() => loadGlsl(absoluteUrl(src, this.baseOf(key)), deps));
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-shader': GlShader;
  }
}
