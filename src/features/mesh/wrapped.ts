import { isGlElement } from '../../kernel/element/contents.js';
import { flatChildren } from '../../kernel/element/flat-tree.js';
import type { GlElement } from '../../kernel/element/gl-element.js';

/** The mesh, group or model that a page's own wrapper element stands for: the first inside the wrapper. */
export function wrappedBy(wrapper: Element): GlElement | undefined {
  for (const child of flatChildren(wrapper)) {
    const found = isGlElement(child) ? child : wrappedBy(child);
    if (found?.node.isSpatial) return found;
  }
  return undefined;
}
