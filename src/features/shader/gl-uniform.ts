import { warning } from '../../diagnostics/diagnostic.js';
import type { NodeKind } from '../../kernel/graph/node.js';
import { UniformNode } from '../../kernel/graph/resource-nodes.js';
import { Chunk } from '../../support/chunk.js';
import { keyword, reference, text, type TextInput } from '../../values/parsers.js';
import { SUPPLIED_UNIFORM_NAMES, type SuppliedUniform } from '../../values/supplied-names.js';
import { uniformValue, type UniformInput } from '../../values/uniform-value.js';
import { attribute } from '../../kernel/element/attributes.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { RESOURCE_PARENTS } from '../../kernel/graph/spatial-element.js';

const FORM_CONTROLS = new Chunk('form controls', () => import('../bindings/form-controls.js'));

/**
 * Gives a value to a uniform of every shader at or under its parent.
 *
 * @tag gl-uniform
 */
export class GlUniform extends GlElement {
  /** @internal */
  static readonly tag = 'gl-uniform';
  /** @internal */
  static readonly Node = UniformNode;
  /** @internal */
  readonly node = new UniformNode(this);

  /** The uniform's name in GLSL, such as `u_tint`, `weights[2]` or `lights[0].color`. */
  @attribute(text) name: TextInput;

  /** Numbers, `true` or `false`, or CSS colours, with `var()` if wanted. The shader's declaration gives their type. */
  @attribute(uniformValue) value: UniformInput;

  /** A supplied value to feed it with, in place of `value`. */
  @attribute(keyword(...SUPPLIED_UNIFORM_NAMES)) source: SuppliedUniform | null | undefined;

  /** The `#id` of an `<input>` or a `<select>` to follow, in place of `value`. */
  @attribute(reference) input: TextInput;

  /** @internal */
  get parents(): readonly NodeKind[] {
    return RESOURCE_PARENTS;
  }

  protected override valueChanged(key: string): void {
    if (key === 'name') this.scheduleResolve();
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    if (node.input) deps.chunkBeforeDrawing(FORM_CONTROLS)?.followControl(node, node.input, deps);
    if (!node.name)
      throw warning('invalid-value', 'it has no name; expected the name of a uniform, as in name="u_tint".');
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-uniform': GlUniform;
  }
}
