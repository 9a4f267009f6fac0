import { warning } from '../../diagnostics/diagnostic.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Chunk } from '../../support/chunk.js';
import { UniformNode, type UNIFORM_ATTRIBUTES } from './uniform-node.js';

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
  static override readonly Node = UniformNode;
  /** @internal */
  static override readonly category = 'input';
  /** @internal */
  static override readonly accepts = ['animation'];
  /** @internal */
  declare readonly node: UniformNode;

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

export interface GlUniform extends InputsOf<typeof UNIFORM_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-uniform': GlUniform;
  }
}
