import { GroupNode } from '../../kernel/graph/spatial-nodes.js';
import { SpatialElement } from '../../kernel/graph/spatial-element.js';

/**
 * Moves, turns and scales what it contains, and gives it a shader, textures and uniforms.
 *
 * @tag gl-group
 */
export class GlGroup extends SpatialElement {
  /** @internal */
  static readonly tag = 'gl-group';
  /** @internal */
  static readonly Node = GroupNode;
  /** @internal */
  readonly node = new GroupNode(this);
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-group': GlGroup;
  }
}
