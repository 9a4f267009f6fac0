import type { NodeKind } from './node.js';
import { DefsNode } from './spatial-nodes.js';
import { GlElement } from '../element/gl-element.js';
import { SPATIAL_PARENTS } from './spatial-element.js';

/**
 * Holds shaders, textures and meshes for others to name by id. Nothing in it is drawn or applied otherwise. It may
 * stand outside any canvas, and serve several.
 *
 * @tag gl-defs
 */
export class GlDefs extends GlElement {
  /** @internal */
  static readonly tag = 'gl-defs';
  /** @internal */
  static readonly Node = DefsNode;
  /** @internal */
  readonly node = new DefsNode(this);

  /** @internal */
  get parents(): readonly NodeKind[] {
    return SPATIAL_PARENTS;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-defs': GlDefs;
  }
}
