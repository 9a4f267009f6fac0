import { SpatialNode } from '../graph/spatial-node.js';
import { isGlElement } from './contents.js';
import { flatChildren } from './flat-tree.js';
import type { GlElement } from './gl-element.js';

/** The mesh, group or model that an element of the page's own stands for: the first that it holds. */
export function wrappedBy(wrapper: Element): GlElement | undefined {
  for (const child of flatChildren(wrapper)) {
    const found = isGlElement(child) ? child : wrappedBy(child);
    if (found?.node instanceof SpatialNode) return found;
  }
  return undefined;
}
