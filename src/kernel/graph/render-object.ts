import type { Layer } from './layer.js';
import type { SceneNode } from './node.js';

/** Where a render object's changes go. */
export interface SceneQueue {
  readonly root: SceneNode;
  markDirty(object: RenderObject, change: number): void;
  /** Like `markDirty`, from within an update. */
  queue(object: RenderObject, change: number): void;
}

/** One scene's derived state for one node. The node also tells the scene of changes through its render object. */
export class RenderObject<Node extends SceneNode = SceneNode> {
  /** The same node's render object in another scene, which borrows the node by id. */
  next: RenderObject | undefined = undefined;
  /** The `Change`s that the scene has yet to deal with. */
  changes = 0;
  /** The id of the last `TreeWalk` that visited the node. */
  seenAt = 0;
  /** A number that grows with the node's position in document order. It need not be whole. */
  order = 0;
  /** Another node names this node, or one of its descendants, by id. */
  isNamed = false;
  /** Set while the node is drawn in a layer, is a member of one, or is the root of one. */
  layer: Layer | undefined = undefined;
  parent: RenderObject | undefined = undefined;

  constructor(
    readonly scene: SceneQueue,
    readonly node: Node,
  ) {}

  leaveLayer(): void {
    this.layer = this.parent = undefined;
  }

  detach(): void {
    let previous = this.node.renderObject;
    if (previous === this) this.node.renderObject = this.next;
    for (; previous; previous = previous.next) if (previous.next === this) previous.next = this.next;
  }
}
