import { SceneNode } from '../graph/node.js';
import type { NodeClass } from './attributes.js';
import { SCENE_CONTENT } from './categories.js';
import { GlElement } from './gl-element.js';

class DefsNode extends SceneNode {
  override readonly onlyDefines = true;
}

/**
 * Holds shaders, textures and meshes for others to name by id. Nothing in it is drawn or applied otherwise. It may
 * stand outside any canvas, and serve several.
 *
 * @tag gl-defs
 */
export class GlDefs extends GlElement {
  /** @internal */
  static override Node: NodeClass = DefsNode;
  /** @internal */
  static override readonly accepts = SCENE_CONTENT;
  /** @ignore */
  declare readonly node: DefsNode;
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-defs': GlDefs;
  }
}
