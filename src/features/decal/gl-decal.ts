import type { NodeClass } from '../../kernel/element/attributes.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { DecalNode, type DECAL_ATTRIBUTES } from './decal-node.js';

/**
 * Projects the `<gl-texture>` inside it onto the mesh, model or part around it, as a lit print that needs no uvs. A
 * later decal lies over an earlier one.
 *
 * @tag gl-decal
 */
export class GlDecal extends GlElement {
  /** @internal */
  static override Node: NodeClass = DecalNode;

  /** @internal */
  static override readonly accepts = ['input', 'animation'];
  /** @ignore */
  declare readonly node: DecalNode;
}

export interface GlDecal extends InputsOf<typeof DECAL_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-decal': GlDecal;
  }
}
