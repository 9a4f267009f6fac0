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

const staleTests = new WeakMap<ShapedNode, (() => boolean) | undefined>();

/**
 * Has a node's shape made again when a change leaves it stale, for a shape that depends on its scale or colour.
 * It wraps this one node's `markDirty`, so that the many meshes that move and have no such shape pay nothing.
 */
export function reshapeWhen(node: ShapedNode, isStale: (() => boolean) | undefined): void {
  if (!staleTests.has(node)) {
    if (!isStale) return;
    const markDirty = node.markDirty.bind(node);
    node.markDirty = (change) => markDirty(staleTests.get(node)?.() ? change | Change.Shape : change);
  }
  staleTests.set(node, isStale);
}
