import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change, type SceneNode } from '../../kernel/graph/node.js';
import { SPATIAL_ATTRIBUTES, SpatialNode } from '../../kernel/graph/spatial-node.js';
import { NONE } from '../../support/collections.js';
import { color } from '../../values/color.js';
import { factor, number } from '../../values/parsers.js';

export const FILE_HOLDER_ATTRIBUTES = {
  ...SPATIAL_ATTRIBUTES,
  /** Takes the place of the file's colour. It multiplies a colour map, as that did. */
  color: attribute(color, Change.Paint),
  /** From 0 to 1. */
  opacity: attribute(number(0, 1), Change.Paint, '1'),
  /** Takes the place of the file's, from 0 to 1. */
  metalness: attribute(factor, Change.Paint),
  /** Takes the place of the file's, from 0 to 1. */
  roughness: attribute(factor, Change.Paint),
  /** Takes the place of the light that the file has it give off. */
  emissive: attribute(color, Change.Paint),
  /** The width of a point of a cloud, in CSS pixels: 1 unless given. */
  pointSize: attribute(number(0, Infinity, 'px'), Change.Paint),
};

/** Holds some of a file's meshes besides what the page puts in it, and may override their colours. */
export abstract class FileHolderNode extends SpatialNode {
  static override readonly attributes = FILE_HOLDER_ATTRIBUTES;

  /** Hears of each of its changes, for the sake of the file's meshes. */
  listener: ((holder: FileHolderNode, change: number) => void) | undefined;
  fileContents: readonly SceneNode[] = NONE;
  pageContents: readonly SceneNode[] = NONE;

  override setContents(contents: readonly SceneNode[]): void {
    super.setContents([...this.fileContents, ...(this.pageContents = contents)]);
    // The same parts may now be hidden in another way.
    this.listener?.(this, Change.Structure);
  }

  override markDirty(change: number): void {
    super.markDirty(change);
    this.listener?.(this, change);
  }
}

export interface FileHolderNode extends ValuesOf<typeof FILE_HOLDER_ATTRIBUTES> {}
