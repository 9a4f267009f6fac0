import { PartNode } from './model-nodes.js';
import type { NodeKind } from '../../kernel/graph/node.js';
import { text, type TextInput } from '../../values/parsers.js';
import { attribute } from '../../kernel/element/attributes.js';
import { FileHolderElement } from './file-holder-element.js';

/**
 * Stands for some of the meshes of the `<gl-model>` around it. It can recolour, move, shade or hide them, and gets
 * their pointer events.
 *
 * @tag gl-part
 */
export class GlPart extends FileHolderElement {
  /** @internal */
  static readonly tag = 'gl-part';
  /** @internal */
  static readonly Node = PartNode;
  /** @internal */
  readonly node = new PartNode(this);

  /** The name that the file gives to a node, with all under it, or to a mesh or a material. */
  @attribute(text) name: TextInput;

  /** @internal */
  override get parents(): readonly NodeKind[] {
    return ['model'];
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-part': GlPart;
  }
}
