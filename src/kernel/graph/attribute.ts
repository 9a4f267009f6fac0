import { kebabCase } from '../../diagnostics/wording.js';
import type { Parser } from '../../values/parsers.js';

/** The one declaration of an attribute. The node's field, the element's property and the manifest all come from it. */
export interface Attribute<Value = unknown, Input = unknown> {
  parse: Parser<Value, Input>;
  /** The `Change` that a new value makes. */
  change: number;
  /** The default, as it would be written in markup. */
  defaultText: string | undefined;
  /** Parsed on first use, since a server has no parser for colours. Subclasses share the one object. */
  defaultValue?: unknown;
  isInMarkup: boolean;
}

/** By property name. */
export type Attributes = Readonly<Record<string, Attribute>>;

/** The fields of a node: the parsed values. */
export type ValuesOf<Table> = {
  [Key in keyof Table]: Table[Key] extends Attribute<infer Value> ? Value : never;
};

/** The properties of an element: what a page may assign. */
export type InputsOf<Table> = {
  [Key in keyof Table]: Table[Key] extends Attribute<unknown, infer Input> ? Input : never;
};

export function attribute<Value, Input>(
  parse: Parser<Value, Input>,
  change: number,
  defaultText: string,
): Attribute<Value, Input>;
export function attribute<Value, Input>(
  parse: Parser<Value, Input>,
  change: number,
): Attribute<Value | undefined, Input>;
export function attribute(parse: Parser<unknown>, change: number, defaultText?: string): Attribute {
  return { parse, change, defaultText, isInMarkup: true };
}

/** Declares a property whose values cannot be written as text. */
export function property<Value, Input>(
  parse: Parser<Value, Input>,
  change: number,
): Attribute<Value | undefined, Input> {
  return { ...attribute(parse, change), isInMarkup: false };
}

/** An attribute's declaration, under the key that a table gives it. */
export interface AttributeSpec extends Attribute {
  /** The name of the property, and of the node's field. */
  key: string;
  /** The name in markup. Some properties have none. */
  name: string | undefined;
}

/** Attributes whose own names are taken, by JavaScript or by a method of every element. */
const RENAMED: Record<string, string | undefined> = { htmlFor: 'for', skyboxBlur: 'blur', focusOn: 'focus' };

export const attributeName = (key: string): string => RENAMED[key] ?? kebabCase(key);

const specLists = new WeakMap<object, AttributeSpec[]>();

/** The attributes of a node's class. The first call puts their defaults on the prototype. */
export function specsOf(Node: { attributes: Attributes; prototype: object }): AttributeSpec[] {
  let specs = specLists.get(Node);
  if (specs) return specs;
  specs = Object.entries(Node.attributes).map(([key, declared]) => {
    const { parse, defaultText, isInMarkup } = declared;
    Object.assign(Node.prototype, { [key]: (declared.defaultValue ??= defaultText && parse(defaultText)) });
    return { ...declared, key, name: isInMarkup ? attributeName(key) : undefined };
  });
  specLists.set(Node, specs);
  return specs;
}
