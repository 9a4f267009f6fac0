import { RenderObject } from '../../../kernel/graph/render-object.js';
import { NONE } from '../../../support/collections.js';
import type { Vector3 } from '../../../values/parsers.js';
import type { Geometry } from '../../geometry/index.js';
import type { Material } from '../../material/index.js';
import { IDENTITY_SLOT, type InstanceTable } from './instance-table.js';
import type { SpatialNode } from './spatial-node.js';

export const NO_SLOT = -1;

/** The render object of a node with a transform. Its fields are set only while the node is drawn. */
export class SpatialObject<Node extends SpatialNode = SpatialNode> extends RenderObject<Node> {
  declare parent: SpatialObject | undefined;
  /** The instance table of its layer. */
  table!: InstanceTable;
  children: readonly SpatialObject[] = NONE;
  /** The children that have children of their own. */
  branches: readonly SpatialObject[] = NONE;
  /** Which of its parent's `childGroups` it is in. */
  group = 0;
  /** It is a branch whose world matrix has yet to be rewritten. */
  hasMoved = false;
  slot = NO_SLOT;
  /** For a node with children, the slot of its world matrix. */
  worldSlot = IDENTITY_SLOT;
  /** Whether the local transform mirrors (has a negative determinant). */
  flips = false;
  /** Whether the world transform mirrors. */
  isMirrored = false;
  /** A bounding sphere for each of `childGroups`, then one for the node's own geometry. */
  childSpheres: Float32Array | undefined = undefined;
  /** The children in runs of about `GROUP_SIZE`. It is made along with `childSpheres`. */
  declare childGroups: SpatialObject[][];
  isSphereStale = true;
  material: Material | undefined = undefined;
  geometry: Geometry | undefined = undefined;
  /** Whether `color` or `opacity` gives the mesh an alpha below 1. */
  isFaded = false;
  /** The `Batch` that the renderer draws the mesh in. The scene clears this when the batch may have changed. */
  batch: object | undefined = undefined;
  /** The slot of the mesh's own uniform values, while its batch pools them. */
  declare pooledSlot: number;
  /**
   * In a scene with far coordinates, the local-space point that the node's vertices and children are measured from. The
   * anchor of a layer's root is the origin of all world matrices, and of the view.
   */
  declare anchor: Vector3 | undefined;
  /** Corrects the measured bounding sphere, where the node's `scale` does not give its stretch. */
  declare adjustSphere: ((spheres: Float32Array, at: number) => void) | undefined;

  /** Has the renderer assign the object to a batch again. */
  rebatch(): void {
    this.batch = undefined;
    this.layer!.regroup();
  }

  override leaveLayer(): void {
    super.leaveLayer();
    if (this.slot !== NO_SLOT) this.table.free(this.slot);
    if (this.worldSlot !== IDENTITY_SLOT) this.table.free(this.worldSlot);
    this.slot = NO_SLOT;
    this.worldSlot = IDENTITY_SLOT;
    this.material = this.geometry = this.batch = this.childSpheres = undefined;
    this.children = this.branches = NONE;
    this.isSphereStale = true;
  }
}
