import { Change, type SceneNode } from '../graph/node.js';
import { getOrAdd } from '../../support/collections.js';
import type { Parser } from '../../values/parsers.js';
import type { GlElement } from './gl-element.js';

/** One attribute or property, as its element declares it. */
export interface AttributeSpec {
  /** The name of the property, and of the node's field. */
  key: string;
  /** The name in markup. Some properties have none. */
  name: string | undefined;
  parse: Parser<unknown>;
  defaultText: string | undefined;
  defaultValue: unknown;
  /** The `Change` that it makes. */
  change: number;
}

/** Checks that the node has a field of the same name, for the parser's type. */
type Decorator<Value> = <Key extends string>(
  prototype: GlElement & { node: Record<Key, Value | undefined> },
  key: Key,
) => void;

const declared = new WeakMap<object, AttributeSpec[]>();

/** All that a prototype and those above it declare. */
export const specsOf = (prototype: object | null): AttributeSpec[] =>
  prototype
    ? [...specsOf(Object.getPrototypeOf(prototype) as object), ...(declared.get(prototype) ?? [])]
    : [];

// These are not lit's reactive properties. Values go straight to the node, since a frame may set ten thousand, and
// lit would visit every one of them twice for each new element.
function declare(prototype: GlElement, spec: AttributeSpec): void {
  getOrAdd(declared, prototype, () => []).push(spec);
  Object.defineProperty(prototype, spec.key, {
    configurable: true,
    enumerable: true,
    get(this: GlElement) {
      return this.readValue(spec);
    },
    set(this: GlElement, input: unknown) {
      this.writeValue(spec, input);
    },
  });
}

/** Declares an attribute and its property: how to read it, and its default as it would be written in markup. */
export function attribute<Value>(parse: Parser<Value>, defaultText?: string): Decorator<Value> {
  return (prototype, key) => {
    const name = key === 'htmlFor' ? 'for' : key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    declare(prototype, { key, name, parse, defaultText, defaultValue: undefined, change: 0 });
  };
}

/** Declares a property whose values cannot be written as text. */
export function property<Value>(parse: Parser<Value>): Decorator<Value> {
  return (prototype, key) =>
    declare(prototype, {
      key,
      name: undefined,
      parse,
      defaultText: undefined,
      defaultValue: undefined,
      change: 0,
    });
}

export interface NodeClass {
  prototype: SceneNode;
  changes: Readonly<Record<string, number>>;
}

/** Gives a node class the defaults that its element declares, and lists the element's attributes by name. */
export function bindAttributes(specs: AttributeSpec[], Node: NodeClass): Map<string, AttributeSpec> {
  const byName = new Map<string, AttributeSpec>();
  for (const spec of specs) {
    spec.change = Node.changes[spec.key] ?? Change.Resources;
    if (spec.defaultText !== undefined) spec.defaultValue ??= spec.parse(spec.defaultText);
    Object.assign(Node.prototype, { [spec.key]: spec.defaultValue });
    if (spec.name) byName.set(spec.name, spec);
  }
  return byName;
}
