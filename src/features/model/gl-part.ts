import type { NodeClass } from '../../kernel/element/attributes.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { SpatialElement } from '../mesh/index.js';
import { PartNode, type PART_ATTRIBUTES } from './part-node.js';

/**
 * Stands for some of the meshes or lights of the `<gl-model>` around it. It can recolour, move, morph, shade or hide them, and gets
 * their pointer events.
 *
 * @tag gl-part
 * @fires gl-finish - Its transitions have ended.
 */
export class GlPart extends SpatialElement {
  /** @internal */
  static override Node: NodeClass = PartNode;
  /** @internal */
  static override readonly category = 'part';
  /** @ignore */
  declare readonly node: PartNode;
}

export interface GlPart extends InputsOf<typeof PART_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-part': GlPart;
  }
}
