import { expected } from '../diagnostics/diagnostic.js';
import { NEEDS_STYLE } from './color.js';
import { isList, number, text, type NumberInput, type Parser, type TextInput } from './parsers.js';

const anySeconds = number(-Infinity, Infinity, 's');
const times = number(0);
const fraction = number(0, 1);

/** A time as CSS writes it. A bare number is seconds, as on the canvas's clock. */
export const seconds: Parser<number, NumberInput> = (input) =>
  typeof input === 'string' && /ms\s*$/i.test(input)
    ? anySeconds(input.replace(/ms\s*$/i, '')) / 1000
    : anySeconds(input);

/** A time in something that has a length: seconds, plus a share of that length, which is written as a percentage. */
export const moment: Parser<readonly [seconds: number, share: number], NumberInput> = (input) =>
  /%/.test(input as string) ? [0, fraction(input)] : [seconds(input), 0];

export const duration: Parser<number, NumberInput> = (input) => {
  const value = seconds(input);
  if (value < 0) throw expected('a time of at least 0, such as 2s or 500ms');
  return value;
};

export const repeatCount: Parser<number, NumberInput> = (input) =>
  /^\s*(infinite|indefinite|infinity)\s*$/i.test(String(input)) ? Infinity : times(input);

export const easing: Parser<string, TextInput> = (input) => {
  try {
    return new KeyframeEffect(null, null, { easing: text(input) }).getTiming().easing!;
  } catch {
    throw expected('a CSS easing, such as ease-in-out, steps(4) or cubic-bezier(.3, 0, .2, 1.4)');
  }
};

/** A value that a chunk will parse, such as one for another element's attribute. Refusing `var()` is what makes `writeValue` bind it to CSS. */
export const unread: Parser<unknown, never> = (input) => {
  if (NEEDS_STYLE.test(String(input))) throw expected('a value');
  return isList(input) ? Array.from(input, unread) : input;
};
