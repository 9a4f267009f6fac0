import { Diagnostic, expected } from '../diagnostics/diagnostic.js';
import { checkLimit } from '../diagnostics/limits.js';
import { anyOf, didYouMean, quote } from '../diagnostics/wording.js';
import { readNumberText } from './number-text.js';

/** Turns attribute text or a property's value into a typed value, or throws a `Diagnostic`. */
export interface Parser<Value, Input = unknown> {
  (input: unknown): Value;
  /** Never set. It carries the type of what a page may assign. */
  readonly input?: Input;
  /** The accepted words, for a parser that accepts only keywords. */
  keywords?: readonly string[];
  /** Converts a parsed value to what the property reads back. Without `show`, the property returns its input. */
  show?(value: Value): unknown;
  /** Overwrites an earlier result in place, if the list is of valid numbers. Returns whether it did. */
  refill?(value: Value, input: ArrayLike<unknown>): boolean;
  /** An empty attribute is a value, not a request for the default. */
  takesEmpty?: boolean;
  /** The bounds, for a parser that accepts any number between them. */
  range?: readonly [number, number];
}

export type Vector3 = readonly [number, number, number];

type Unset = null | undefined;
export type TextInput = string | Unset;
export type NumberInput = number | string | Unset;
export type BooleanInput = boolean | string | Unset;
export type VectorInput = ArrayLike<number> | number | string | Unset;

function shownAsParsed<Value, Input>(parse: (input: unknown) => Value): Parser<Value, Input> {
  return Object.assign(parse, { show: (value: Value) => value });
}

export function isList(input: unknown): input is ArrayLike<unknown> {
  return Array.isArray(input) || (ArrayBuffer.isView(input) && 'length' in input);
}

export function finite(item: unknown): number {
  if (typeof item === 'number' && Number.isFinite(Math.fround(item))) return item;
  const numbers = typeof item === 'string' ? readNumberText(item).numbers : [];
  if (numbers.length !== 1) throw expected(`a number, not ${quote(item)}`);
  return numbers[0];
}

/** A copy of a few numbers, from text, a list or one number. */
export function fewNumbers(input: unknown): number[] {
  if (typeof input === 'string') return readNumberText(input).numbers;
  if (!isList(input)) return [finite(input)];
  const numbers = new Array<number>(input.length);
  for (let i = 0; i < numbers.length; i++) numbers[i] = finite(input[i]);
  return numbers;
}

export const text: Parser<string, TextInput> = shownAsParsed((input) => {
  if (typeof input !== 'string' && !(input instanceof URL)) throw expected('text');
  return String(input).trim();
});

/** Source code, where white space at the start counts towards line numbers. */
export const verbatim: Parser<string, TextInput> = shownAsParsed((input) => {
  if (typeof input !== 'string') throw expected('text');
  return input;
});

/** `#id`, or a bare id. */
export const reference: Parser<string, TextInput> = (input) => text(input).replace(/^#/, '');

/** `unit` may follow the number, as people write it in CSS. Where `max` is 1, a percentage is accepted too. */
export function number(min = -Infinity, max = Infinity, unit = ''): Parser<number, NumberInput> {
  const parse = shownAsParsed<number, NumberInput>((input) => {
    const suffix = unit || (max === 1 && '%');
    const bare =
      suffix && typeof input === 'string' ? input.replace(RegExp(`${suffix}\\s*$`, 'i'), '') : input;
    const value = finite(bare) / (suffix === '%' && bare !== input ? 100 : 1);
    if (value >= min && value <= max) return value;
    throw expected(max < Infinity ? `a number from ${min} to ${max}` : `a number of at least ${min}`);
  });
  return Object.assign(parse, { range: [min, max] as const });
}

/** A whole number that sizes an allocation, and so has a limit. */
export function count(what: string, min: number, limit: number, unit?: string): Parser<number, NumberInput> {
  const parse = number(min, Infinity, unit);
  return shownAsParsed((input) => {
    const value = Math.round(parse(input));
    checkLimit(what, value, limit);
    return value;
  });
}

export function keyword<const Word extends string>(...words: readonly Word[]): Parser<Word, Word | Unset> {
  const parse = shownAsParsed<Word, Word | Unset>((input) => {
    const word = String(input).trim().toLowerCase();
    const match = words.find((candidate) => candidate.toLowerCase() === word);
    if (match) return match;
    throw new Diagnostic('invalid-value', `expected ${anyOf(words)}.${didYouMean(word, words)}`);
  });
  return Object.assign(parse, { keywords: words });
}

const switchWord = keyword('on', 'off', 'true', 'false');

/** On when present, as in HTML; "false" and "off" are off, since frameworks write them. */
export const boolean: Parser<boolean, BooleanInput> = Object.assign(
  shownAsParsed<boolean, BooleanInput>((input) =>
    typeof input === 'string' ? !/^\s*(false|off)\s*$/i.test(input) : Boolean(input),
  ),
  { takesEmpty: true },
);

/** `on` or `off`, for a switch whose default may be on. Its property takes a boolean too. */
export const onOff: Parser<boolean, BooleanInput> = (input) => ['on', 'true'].includes(switchWord(input));

/** Seeds vectors as double arrays. JS engines store integer arrays differently, and reading a mix allocates. */
const FRACTIONS = [0.5, 0.5, 0.5, 0.5];

/** Compares vectors without allocating. `sameItems` is polymorphic, so the engine boxes each number that it reads. */
export function sameNumbers(input: ArrayLike<unknown>, vector: readonly number[]): boolean {
  for (let i = 0; i < vector.length; i++) if (input[i] !== vector[i]) return false;
  return input.length === vector.length;
}

function refill(vector: readonly number[], input: ArrayLike<unknown>): boolean {
  if (input.length !== vector.length) return false;
  for (let i = 0; i < vector.length; i++)
    if (typeof input[i] !== 'number' || !Number.isFinite(Math.fround(input[i] as number))) return false;
  for (let i = 0; i < vector.length; i++) (vector as number[])[i] = input[i] as number;
  return true;
}

function vector<Value extends readonly number[]>(
  what: string,
  complete: (numbers: number[]) => unknown,
  size = 3,
): Parser<Value, VectorInput> {
  const parse = (input: unknown): Value => {
    const numbers = fewNumbers(input);
    if (numbers.length !== size) complete(numbers);
    if (numbers.length !== size) throw expected(what);
    const value = FRACTIONS.slice(0, size);
    refill(value, numbers);
    return value as unknown as Value;
  };
  return Object.assign(parse, { show: (value: Value) => [...value], refill });
}

export const point = vector<Vector3>('two or three numbers: x y z', (xy) => xy.length === 2 && xy.push(0));

export const factors = vector<Vector3>('one or three numbers', (s) => s.length === 1 && s.push(s[0], s[0]));

export type Vector2 = readonly [number, number];

export const pair = vector<Vector2>('one or two numbers', (s) => s.length === 1 && s.push(s[0]), 2);

const threeAngles = vector<Vector3>('three angles in degrees: x y z', () => undefined);

export const angles: Parser<Vector3, VectorInput> = Object.assign(
  (input: unknown) => threeAngles(typeof input === 'string' ? input.replace(/deg|°/gi, '') : input),
  { show: threeAngles.show, refill },
);

export const quaternion = vector<readonly [number, number, number, number]>(
  'four numbers: x y z w',
  () => undefined,
  4,
);

export const vertexSize: Parser<number, NumberInput> = shownAsParsed((input) => {
  const size = finite(input);
  if (![2, 3, 4].includes(size)) throw expected('2, 3 or 4');
  return size;
});

/** A number from 0 to 1, boxed so that a given value can be told from an equal default. */
export interface Factor {
  readonly value: number;
}

const fraction = number(0, 1);

export const factor: Parser<Factor, NumberInput> = Object.assign(
  (input: unknown) => ({ value: fraction(input) }),
  {
    show: ({ value }: Factor) => value,
  },
);

/** A keyword that may also be any name in a registry. */
export function openKeyword<const Word extends string>(
  added: ReadonlyMap<string, unknown>,
  ...words: readonly Word[]
): Parser<string, Word | Unset> {
  const parse = (input: unknown): string => keyword(...new Set([...words, ...added.keys()]))(input);
  const isListed = (input: unknown): input is Word => words.includes(input as Word);
  return Object.assign(
    shownAsParsed<string, Word | Unset>((input) => (isListed(input) ? input : parse(input))),
    { keywords: words },
  );
}
