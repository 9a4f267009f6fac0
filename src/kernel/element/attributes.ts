import type { Attribute, Attributes } from '../graph/attribute.js';
import type { NodeOwner, SceneNode } from '../graph/node.js';

/** An attribute's declaration, bound to one element class. */
export interface AttributeSpec extends Attribute {
  /** The name of the property, and of the node's field. */
  key: string;
  /** The name in markup. Some properties have none. */
  name: string | undefined;
  defaultValue: unknown;
}

export interface NodeClass {
  new (owner: NodeOwner): SceneNode;
  readonly prototype: SceneNode;
  readonly attributes: Attributes;
}

interface ValueHolder {
  readValue(spec: AttributeSpec): unknown;
  writeValue(spec: AttributeSpec, input: unknown): void;
}

export const attributeName = (key: string): string =>
  key === 'htmlFor' ? 'for' : key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/**
 * Defines a property on an element's prototype for each attribute, and puts the defaults on the node's prototype. Lit's
 * reactive properties are not used: a frame may set ten thousand, and lit visits each twice for a new element.
 */
export function bindAttributes(prototype: ValueHolder, Node: NodeClass): AttributeSpec[] {
  return Object.entries(Node.attributes).map(([key, declared]) => {
    const { parse, defaultText, isInMarkup } = declared;
    const defaultValue = defaultText && parse(defaultText);
    const spec = { ...declared, key, name: isInMarkup ? attributeName(key) : undefined, defaultValue };
    Object.assign(Node.prototype, { [key]: defaultValue });
    Object.defineProperty(prototype, key, {
      configurable: true,
      enumerable: true,
      get(this: ValueHolder) {
        return this.readValue(spec);
      },
      set(this: ValueHolder, input: unknown) {
        this.writeValue(spec, input);
      },
    });
    return spec;
  });
}
