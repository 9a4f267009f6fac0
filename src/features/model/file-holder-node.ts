import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change, type SceneNode } from '../../kernel/graph/node.js';
import { NONE } from '../../support/collections.js';
import { color } from '../../values/color.js';
import { factor, number, type Vector3 } from '../../values/parsers.js';
import { SPATIAL_ATTRIBUTES, SpatialNode } from '../mesh/index.js';
import { PBR_ATTRIBUTES, requireLayers } from '../pbr/index.js';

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
  ...PBR_ATTRIBUTES,
  /** The width of a point of a cloud, in CSS pixels: 1 unless given. */
  pointSize: attribute(number(0, Infinity, 'px'), Change.Paint),
};

/** A model or part node. Holds meshes from the file beside its page children, and may override their materials. */
export abstract class FileHolderNode extends SpatialNode {
  static override readonly attributes = FILE_HOLDER_ATTRIBUTES;

  /** Called on each change to this node, so that the `ModelInstance` can update the file's meshes. */
  listener: ((holder: FileHolderNode, change: number) => void) | undefined;
  /** For a part, its `origin` while no clip plays. */
  declare restOrigin: Vector3 | undefined;
  fileContents: readonly SceneNode[] = NONE;
  pageContents: readonly SceneNode[] = NONE;

  override setContents(contents: readonly SceneNode[]): void {
    super.setContents([...this.fileContents, ...(this.pageContents = contents)]);
    // The list may be the same while a part in it has been hidden or shown, so always notify.
    this.listener?.(this, Change.Structure);
  }

  override update(): void {
    requireLayers(this);
  }

  override markDirty(change: number): void {
    super.markDirty(change);
    this.listener?.(this, change);
  }
}

export interface FileHolderNode extends ValuesOf<typeof FILE_HOLDER_ATTRIBUTES> {}
