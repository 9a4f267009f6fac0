import { SpatialElement } from '../../kernel/element/spatial-element.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { PartNode, type PART_ATTRIBUTES } from './part-node.js';

/**
 * Stands for some of the meshes of the `<gl-model>` around it. It can recolour, move, shade or hide them, and gets
 * their pointer events.
 *
 * @tag gl-part
 */
export class GlPart extends SpatialElement {
  /** @internal */
  static readonly tag = 'gl-part';
  /** @internal */
  static override readonly Node = PartNode;
  /** @internal */
  static override readonly category = 'part';
  /** @internal */
  declare readonly node: PartNode;
}

export interface GlPart extends InputsOf<typeof PART_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-part': GlPart;
  }
}
