import { SpatialElement } from '../../kernel/element/spatial-element.js';
import { SpatialNode } from '../../kernel/graph/spatial-node.js';

export class GroupNode extends SpatialNode {}

/**
 * Moves, turns and scales what it contains, and gives it a shader, textures and uniforms.
 *
 * @tag gl-group
 */
export class GlGroup extends SpatialElement {
  /** @internal */
  static readonly tag = 'gl-group';
  /** @internal */
  static override readonly Node = GroupNode;
  /** @internal */
  declare readonly node: GroupNode;
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-group': GlGroup;
  }
}
