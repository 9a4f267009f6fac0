// An animation or a transition writes a node's field, and the element keeps its own value in `covered` meanwhile.

import type { GlElement } from '../../kernel/element/gl-element.js';
import type { AttributeSpec } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';

/** The keys of each element that a `<gl-animate>` has taken over. A transition leaves those alone. */
export const animatedKeys = new WeakMap<GlElement, Set<string>>();

export const isAnimated = (element: GlElement, key: string): boolean => !!animatedKeys.get(element)?.has(key);

/** Gives a node's field the element's own value again. */
export function uncover(element: GlElement, key: string): void {
  const { covered, node } = element;
  if (!covered || !(key in covered)) return;
  Object.assign(node, { [key]: covered[key] });
  Reflect.deleteProperty(covered, key);
  // Transforms are written in place only while nothing is covered.
  if (!Object.keys(covered).length) element.covered = undefined;
}

/** A line is rebuilt when it first gets a width, and not for each new one. Nor is a canvas for each `exposure`. */
export const changeOnEachFrame = ({ change }: AttributeSpec): number =>
  change & Change.Paint ? change & ~Change.Shape : change === Change.Structure ? Change.Redraw : change;
