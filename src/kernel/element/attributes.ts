import { specsOf, type Attributes, type AttributeSpec } from '../graph/attribute.js';
import type { NodeOwner, SceneNode } from '../graph/node.js';

export interface NodeClass {
  new (owner: NodeOwner): SceneNode;
  readonly prototype: SceneNode;
  readonly attributes: Attributes;
}

interface ValueHolder {
  readValue(spec: AttributeSpec): unknown;
  writeValue(spec: AttributeSpec, input: unknown): void;
}

interface HolderClass {
  readonly prototype: ValueHolder;
  Node: NodeClass;
  readonly attributes?: Attributes;
  specs?: ReadonlyMap<string, AttributeSpec>;
}

/**
 * Gives an element's class a property for each attribute, and its `specs`. Lit's reactive properties are not used: a
 * frame may set ten thousand, and lit visits each twice for a new element.
 */
export function bindAttributes(Element: HolderClass): void {
  if (Object.hasOwn(Element, 'specs')) return;
  const Base = Object.getPrototypeOf(Element) as HolderClass;
  if (Base.Node) bindAttributes(Base);
  const { prototype, Node, attributes } = Element;
  if (attributes !== Base.attributes)
    Element.Node = class extends Node {
      static override readonly attributes = { ...Node.attributes, ...attributes };
    };
  const specs = (Element.specs = new Map());
  for (const spec of specsOf(Element.Node)) {
    // A server may write `pointSize` as an attribute, which HTML lowercases.
    if (spec.name) specs.set(spec.name, spec).set(spec.key.toLowerCase(), spec);
    if (Object.hasOwn(prototype, spec.key)) continue;
    Object.defineProperty(prototype, spec.key, {
      configurable: true,
      enumerable: true,
      get(this: ValueHolder) {
        return this.readValue(spec);
      },
      set(this: ValueHolder, input: unknown) {
        this.writeValue(spec, input);
      },
    });
  }
}
