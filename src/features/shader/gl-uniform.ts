import { warning } from '../../diagnostics/diagnostic.js';
import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Readiness } from '../../kernel/graph/node.js';
import { FORM_CONTROLS } from '../bindings/index.js';
import { UniformNode, type UNIFORM_ATTRIBUTES } from './uniform-node.js';

/**
 * Gives a value to a uniform of every shader at or under its parent.
 *
 * @tag gl-uniform
 */
export class GlUniform extends GlElement {
  /** @internal */
  static override Node: NodeClass = UniformNode;
  /** @internal */
  static override readonly category = 'input';
  /** @ignore */
  declare readonly node: UniformNode;

  protected override valueChanged(key: string): void {
    if (key === 'name') this.scheduleResolve();
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    if (node.input) deps.chunk(FORM_CONTROLS, Readiness.Blocking)?.followControl(node, node.input, deps);
    if (!node.name)
      throw warning('invalid-value', 'it has no name; expected the name of a uniform, as in name="u_tint".');
  }
}

export interface GlUniform extends InputsOf<typeof UNIFORM_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-uniform': GlUniform;
  }
}
