import { NONE } from '../../support/collections.js';
import type { Color } from '../../values/color.js';
import type { Factor } from '../../values/parsers.js';
import { Change, changing, type SceneNode } from '../../kernel/graph/node.js';
import { SpatialNode } from '../../kernel/graph/spatial-nodes.js';

export type ModelFormat = 'gltf' | 'glb' | 'obj' | 'stl' | 'ply';
export const MODEL_FORMATS: readonly ModelFormat[] = ['gltf', 'glb', 'obj', 'stl', 'ply'];

/** Holds some of a file's meshes besides what the page puts in it, and may paint them over. */
export abstract class FileHolderNode extends SpatialNode {
  static override readonly changes = {
    ...SpatialNode.changes,
    ...changing(Change.Paint, 'color opacity metalness roughness emissive pointSize'),
  };

  declare color: Color | undefined;
  declare opacity: number;
  declare metalness: Factor | undefined;
  declare roughness: Factor | undefined;
  declare emissive: Color | undefined;
  declare pointSize: number | undefined;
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

export class GlModelNode extends FileHolderNode {
  static override readonly changes = {
    ...FileHolderNode.changes,
    ...changing(Change.Dependency, 'src source format crossorigin loading animation variant'),
    ...changing(Change.Redraw, 'fade speed repeat'),
  };

  readonly kind = 'model';
  declare src: string | undefined;
  /** Boxed, so that the same buffer given again is a new value. */
  declare source: { input: unknown } | undefined;
  declare format: ModelFormat | undefined;
  declare crossorigin: 'anonymous' | 'use-credentials';
  declare animation: string | undefined;
  declare fade: number;
  declare speed: number;
  declare repeat: number;
  declare variant: string | undefined;
}

export class PartNode extends FileHolderNode {
  static override readonly changes = { ...FileHolderNode.changes, name: Change.Structure };

  readonly kind = 'part';
  declare name: string | undefined;
}
