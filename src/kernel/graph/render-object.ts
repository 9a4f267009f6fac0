import type { Material } from '../../features/material/material.js';
import { NONE } from '../../support/collections.js';
import type { Vector3 } from '../../values/parsers.js';
import type { Geometry } from './geometry.js';
import { IDENTITY_SLOT } from './instance-table.js';
import type { Layer } from './layer.js';
import type { SceneNode } from './node.js';
import type { Scene } from './scene.js';

export const NO_SLOT = -1;

/** One scene's derived state for one node. The node also tells the scene of changes through its render object. */
export class RenderObject<Node extends SceneNode = SceneNode> {
  /** The same node's render object in another scene, which borrows the node by id. */
  next: RenderObject | undefined;
  /** The `Change`s that the scene has yet to deal with. */
  changes = 0;
  /** The id of the last `TreeWalk` that visited the node. */
  seenAt = 0;
  /** Another node names this node, or one of its descendants, by id. */
  isNamed = false;

  // The rest is set only while the node is drawn.
  layer: Layer | undefined = undefined;
  parent: RenderObject | undefined = undefined;
  children: readonly RenderObject[] = NONE;
  /** The children that have children of their own. */
  branches: readonly RenderObject[] = NONE;
  /** The node's position among its parent's children, and in document order. */
  index = 0;
  order = 0;
  slot = NO_SLOT;
  /** For a node with children, the slot of its world matrix. */
  worldSlot = IDENTITY_SLOT;
  /** Whether the local transform mirrors (has a negative determinant). */
  flips = false;
  /** Whether the world transform mirrors. */
  isMirrored = false;
  /** A bounding sphere for each group of `GROUP_SIZE` children, then one for the node's own geometry. */
  childSpheres: Float32Array | undefined = undefined;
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

  constructor(
    readonly scene: Scene,
    readonly node: Node,
  ) {
    this.next = node.renderObject;
    node.renderObject = this;
  }

  /** Has the renderer assign the object to a batch again. */
  rebatch(): void {
    this.batch = undefined;
    this.layer!.regroup();
  }

  detach(): void {
    let previous = this.node.renderObject;
    if (previous === this) this.node.renderObject = this.next;
    for (; previous; previous = previous.next) if (previous.next === this) previous.next = this.next;
  }
}
