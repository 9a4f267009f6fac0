import type { Parser } from '../../values/parsers.js';

/** The one declaration of an attribute. The node's field, the element's property and the manifest all come from it. */
export interface Attribute<Value = unknown, Input = unknown> {
  parse: Parser<Value, Input>;
  /** The `Change` that a new value makes. */
  change: number;
  /** The default, as it would be written in markup. */
  defaultText: string | undefined;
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
