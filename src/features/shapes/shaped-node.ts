import type { GlElement } from '../../kernel/element/gl-element.js';
import { Change, type SceneNode } from '../../kernel/graph/node.js';
import type { Vector3 } from '../../values/parsers.js';

/** What shapes need of a `<gl-mesh>`'s node. */
export interface ShapedNode extends SceneNode {
  scale: Vector3;
  color: unknown;
  src?: string;
  namedMesh?: ShapedNode;
}

export const elementOf = ({ owner }: ShapedNode): GlElement => owner as GlElement;

/**
 * Has a node's shape made again when `read` gives another answer, for a shape that depends on its scale or colour.
 * It wraps this one node's `markDirty`, so that the many meshes that move and have no such shape pay nothing.
 */
export function reshapeOnChange(node: ShapedNode, read: (() => unknown) | undefined): void {
  if (!read) return void Reflect.deleteProperty(node, 'markDirty');
  const seen = read();
  const { markDirty } = Object.getPrototypeOf(node) as SceneNode;
  node.markDirty = (change) => markDirty.call(node, read() === seen ? change : change | Change.Shape);
}
