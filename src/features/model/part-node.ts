import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { text, type VectorInput } from '../../values/parsers.js';
import { unread } from '../../values/timing.js';
import { FILE_HOLDER_ATTRIBUTES, FileHolderNode } from './file-holder-node.js';

export const PART_ATTRIBUTES = {
  ...FILE_HOLDER_ATTRIBUTES,
  /** The name that the file gives to a node, with all under it, or to a mesh, a material or a light. */
  name: attribute(text, Change.Structure),
  /**
   * The weights of its morph targets, in place of the file's and a clip's: numbers in order, or by name as in
   * `smile: 1; blink: .5`. The property also takes an array or an object.
   */
  weights: attribute<unknown, VectorInput | Readonly<Record<string, number | string>>>(unread, Change.Redraw),
};

export class PartNode extends FileHolderNode {
  static override readonly attributes = PART_ATTRIBUTES;
}

export interface PartNode extends ValuesOf<typeof PART_ATTRIBUTES> {}
