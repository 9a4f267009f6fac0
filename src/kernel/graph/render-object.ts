import type { Material } from '../../features/material/material.js';
import { NONE } from '../../support/collections.js';
import type { Vector3 } from '../../values/parsers.js';
import type { Geometry } from './geometry.js';
import { IDENTITY_SLOT } from './instance-table.js';
import type { Layer } from './layer.js';
import type { SceneNode } from './node.js';
import type { Scene } from './scene.js';

export const NO_SLOT = -1;

/** What one scene has worked out about one node. Having a placement is also how a scene hears of changes. */
export class RenderObject<Node extends SceneNode = SceneNode> {
  /** The same node's placement in another scene, which borrows it by id. */
  next: RenderObject | undefined;
  /** The `Change`s that the scene has yet to deal with. */
  changes = 0;
  /** The last walk of the tree that met it. */
  seenAt = 0;
  /** Another node names it, or something that it contains, by id. */
  isNamed = false;

  // The rest is set only while the node is drawn.
  layer: Layer | undefined = undefined;
  parent: RenderObject | undefined = undefined;
  children: readonly RenderObject[] = NONE;
  /** Those of the children that have children of their own. */
  branches: readonly RenderObject[] = NONE;
  /** Its place among its parent's children, and in the whole document. */
  index = 0;
  order = 0;
  slot = NO_SLOT;
  /** For a node with children, the record of its world matrix. */
  worldSlot = IDENTITY_SLOT;
  /** Its own transform turns it inside out. */
  flips = false;
  /** Its world transform does. */
  isMirrored = false;
  /** A sphere for each run of its children. */
  childSpheres: Float32Array | undefined = undefined;
  isSphereStale = true;
  material: Material | undefined = undefined;
  geometry: Geometry | undefined = undefined;
  /** Its `color` or `opacity` lets what is behind show. */
  isFaded = false;
  /** The renderer's note of what it draws with. The scene clears it when that may have changed. */
  batch: object | undefined = undefined;
  /** The record of its own uniforms, while its batch pools them. */
  declare pooledSlot: number;
  /**
   * In a scene with far coordinates, the point of its own space that its vertices and children are measured from.
   * That of a layer's root is the origin of all world matrices, and of the view.
   */
  declare anchor: Vector3 | undefined;

  constructor(
    readonly scene: Scene,
    readonly node: Node,
  ) {
    this.next = node.renderObject;
    node.renderObject = this;
  }

  /** Has the renderer find it a batch again. */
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
