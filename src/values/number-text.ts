import { Diagnostic } from '../diagnostics/diagnostic.js';
import { checkLimit, LIMITS } from '../diagnostics/limits.js';
import { quote } from '../diagnostics/wording.js';

export interface NumberText {
  numbers: number[];
  /** The size of the tuples that the punctuation marks, if all have the same size, of 2–4 numbers. */
  tupleSize: number | undefined;
}

// Bit flags for the separators in the gap between two numbers.
const BRACKET = 1;
const SEMICOLON = 2;
const COMMA = 4;
const SPACE = 8;
const NEWLINE = 16;

const SEPARATORS = new Uint8Array(128);
for (const [characters, kind] of [
  ['[](){}', BRACKET],
  [';', SEMICOLON],
  [',', COMMA],
  [' \t\f\v', SPACE],
  ['\n\r', NEWLINE | SPACE],
] as const) {
  for (const character of characters) SEPARATORS[character.charCodeAt(0)] = kind;
}

/** Ways to mark the end of a tuple, the most deliberate first. */
const TUPLE_MARKS: ((gap: number) => number | boolean)[] = [
  (gap) => gap & BRACKET,
  (gap) => gap & SEMICOLON,
  (gap) => gap & COMMA,
  (gap) => gap & (SEMICOLON | COMMA | NEWLINE),
  (gap) => !(gap & COMMA),
  (gap) => !(gap & COMMA) || gap & NEWLINE,
  (gap) => gap & (SEMICOLON | NEWLINE),
  (gap) => gap & SPACE,
];

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?f?$/i;

const BEYOND_ASCII = /[^\0-\x7f]/;
const toAscii = (character: string): string => (character === '−' ? '-' : character.trim() || ' ');

export function stripComments(text: string): string {
  return text.includes('/') ? text.replace(/\/\/.*|\/\*[^]*?(?:\*\/|$)/g, ' ') : text;
}

function evenTupleSize(
  gaps: Uint8Array,
  count: number,
  endsTuple: (gap: number) => number | boolean,
): number | undefined {
  let size = 1;
  while (size < count && size <= 4 && !endsTuple(gaps[size])) size++;
  if (size < 2 || size > 4 || size === count || count % size) return undefined;
  for (let i = size; i < count; i++) if (!endsTuple(gaps[i]) === (i % size === 0)) return undefined;
  return size;
}

function findTupleSize(gaps: Uint8Array, count: number): number | undefined {
  // Separators can mark tuples only if there are at least two tuples of two.
  for (const mark of count < 4 ? [] : TUPLE_MARKS) {
    const size = evenTupleSize(gaps, count, mark);
    if (size) return size;
  }
  return count >= 2 && count <= 4 ? count : undefined;
}

/** A plain decimal of up to this many digits is an exact whole number over an exact power of ten. */
const LONGEST_EXACT = 15;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;

function readToken(token: string, index: number): number {
  const number = NUMBER.test(token) ? parseFloat(token) : NaN;
  if (Number.isFinite(Math.fround(number))) return number;
  throw new Diagnostic('invalid-value', `expected a number, but item ${index + 1} is ${quote(token)}.`);
}

/** A scratch buffer for short lists, for which allocating a typed array would be most of the work. */
const fewGaps = new Uint8Array(256);

/** Reads a list of numbers the way people paste them from code, JSON, spreadsheets and web pages. */
export function readNumberText(source: string): NumberText {
  const plain = stripComments(source);
  const text = BEYOND_ASCII.test(plain) ? plain.replace(RegExp(BEYOND_ASCII, 'g'), toAscii) : plain;
  const { length } = text;
  const numbers: number[] = [];
  const gaps = length > fewGaps.length ? new Uint8Array(length) : fewGaps;
  let gap = 0;
  for (let at = 0; at < length;) {
    let code = text.charCodeAt(at);
    const separator = SEPARATORS[code];
    if (separator) {
      if (separator & gap & COMMA && !(gap & BRACKET)) {
        throw new Diagnostic(
          'invalid-value',
          `expected a number between the commas of ${quote(text.slice(Math.max(0, at - 12), at + 12))}.`,
        );
      }
      gap |= separator;
      at++;
      continue;
    }
    // Fast path: plain decimals, which nearly all numbers are, are parsed in place without making a string.
    const start = at;
    const sign = code === MINUS ? -1 : 1;
    let whole = 0;
    let divisor = 0;
    let digits = 0;
    for (at += Number(sign < 0); at < length && !SEPARATORS[(code = text.charCodeAt(at))]; at++) {
      if (code >= ZERO && code <= ZERO + 9) {
        whole = 10 * whole + (code - ZERO);
        divisor *= 10;
        digits++;
      } else if (code === POINT && !divisor) divisor = 1;
      else digits = LONGEST_EXACT + 1;
    }
    gaps[numbers.length] = gap;
    gap = 0;
    if (digits && digits <= LONGEST_EXACT) numbers.push((sign * whole) / (divisor || 1));
    else numbers.push(readToken(text.slice(start, at), numbers.length));
    if (numbers.length > LIMITS.numbers) checkLimit('numbers', numbers.length, LIMITS.numbers);
  }
  return { numbers, tupleSize: findTupleSize(gaps, numbers.length) };
}
