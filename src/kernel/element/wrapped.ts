import { SpatialNode } from '../graph/spatial-node.js';
import { isGlElement } from './contents.js';
import { flatChildren } from './flat-tree.js';
import type { GlElement } from './gl-element.js';

/** The mesh, group or model that a page's own wrapper element stands for: the first inside the wrapper. */
export function wrappedBy(wrapper: Element): GlElement | undefined {
  for (const child of flatChildren(wrapper)) {
    const found = isGlElement(child) ? child : wrappedBy(child);
    if (found?.node instanceof SpatialNode) return found;
  }
  return undefined;
}
