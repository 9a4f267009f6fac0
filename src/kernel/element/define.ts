import type { ReactiveElement } from '@lit/reactive-element';
import { bindAttributes, specsOf, type AttributeSpec, type NodeClass } from './attributes.js';

export type ElementClass = typeof ReactiveElement &
  CustomElementConstructor & {
    readonly tag: string;
    readonly Node: NodeClass;
    specs: ReadonlyMap<string, AttributeSpec>;
    propertyNames: ReadonlySet<string>;
    aliases?: ReadonlyMap<string, AttributeSpec>;
  };

/** The elements that this script has registered, by tag. */
export const registered = new Map<string, ElementClass>();

/** Registers elements. It does nothing on a server, or where another copy of the script came first. */
export function define(...classes: ElementClass[]): void {
  if (typeof document === 'undefined') return;
  // Elements of two copies cannot work together, even where the first lacks some.
  if (customElements.get('gl-canvas') !== registered.get('gl-canvas')) return;
  const fresh = classes.filter(({ tag }) => !customElements.get(tag));
  for (const Element of fresh) {
    const specs = specsOf(Element.prototype);
    Element.propertyNames = new Set(specs.map(({ key }) => key));
    Element.specs = bindAttributes(specs, Element.Node);
    // A server writes the prop `pointSize` as an attribute, which HTML reads as `pointsize`.
    Element.aliases = new Map(Array.from(Element.specs.values(), (spec) => [spec.key.toLowerCase(), spec]));
    registered.set(Element.tag, Element);
  }
  for (const Element of fresh) customElements.define(Element.tag, Element);
}
