import { bindAttributes } from './attributes.js';
import type { GlElement } from './gl-element.js';

export type ElementClass = typeof GlElement & CustomElementConstructor & { readonly tag: string };

/** The elements that this script has registered, by tag. */
export const registered = new Map<string, ElementClass>();

/** Registers elements. It does nothing on a server, or where another copy of the script came first. */
export function define(...classes: ElementClass[]): void {
  if (typeof document === 'undefined') return;
  // Elements from two copies of the library cannot work together, so add none that the first copy lacks.
  if (customElements.get('gl-canvas') !== registered.get('gl-canvas')) return;
  const fresh = classes.filter(({ tag }) => !customElements.get(tag));
  for (const Element of fresh) {
    const specs = bindAttributes(Element.prototype, Element.Node).filter(({ name }) => name);
    Element.specs = new Map(specs.map((spec) => [spec.name!, spec]));
    Element.aliases = new Map(specs.map((spec) => [spec.key.toLowerCase(), spec]));
    registered.set(Element.tag, Element);
  }
  for (const Element of fresh) customElements.define(Element.tag, Element);
}
