import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { text } from '../../values/parsers.js';
import { FILE_HOLDER_ATTRIBUTES, FileHolderNode } from './file-holder-node.js';

export const PART_ATTRIBUTES = {
  ...FILE_HOLDER_ATTRIBUTES,
  /** The name that the file gives to a node, with all under it, or to a mesh or a material. */
  name: attribute(text, Change.Structure),
};

export class PartNode extends FileHolderNode {
  static override readonly attributes = PART_ATTRIBUTES;
}

export interface PartNode extends ValuesOf<typeof PART_ATTRIBUTES> {}
