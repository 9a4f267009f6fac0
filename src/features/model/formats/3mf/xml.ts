// Reads XML tags straight from bytes. `DOMParser` would block the page for seconds on a large mesh, and Trusted Types
// forbid it. Names are matched without their prefixes, and the text between tags is skipped.

import type { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import { integerList, isFiniteFloat } from '../plain/lists.js';
import { decodeText, Scanner, withoutMark } from '../plain/scanner.js';
import { invalidModel, type Reading } from '../reading.js';

/** What to do at each child of an element, by name. Any other child is skipped, with all that is in it. */
export interface Children {
  readonly [name: string]: ((tag: Tag) => Children) | ((tag: Tag) => void);
}

const SPACE = 32;
const BANG = 33;
const DOUBLE_QUOTE = 34;
const SINGLE_QUOTE = 39;
const DASH = 45;
const SLASH = 47;
const COLON = 58;
const OPEN = 60;
const EQUALS = 61;
const CLOSE = 62;
const QUESTION_MARK = 63;
const BRACKET = 91;

const BYTES_BETWEEN_PAUSES = 1 << 16;
const LARGEST_INDEX = 2 ** 31 - 2;
const ENTITIES: Partial<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

function decodeEntity(whole: string, name: string): string {
  const code = name.startsWith('#') ? Number(`0${name.slice(1)}`) : NaN;
  return code <= 0x10ffff ? String.fromCodePoint(code) : (ENTITIES[name] ?? whole);
}

/** The start tag that is being read. One object stands for each in turn. */
export class Tag {
  readonly bytes: Uint8Array;
  readonly #scanner: Scanner;
  /** Where the tag's name starts and ends. Then for each attribute, where its name and its value do. */
  readonly #spans = integerList();

  constructor(
    bytes: Uint8Array,
    private readonly path: string,
  ) {
    this.#scanner = new Scanner(withoutMark(bytes));
    this.bytes = this.#scanner.bytes;
  }

  get attributeCount(): number {
    return this.#spans.length >> 2;
  }

  get name(): string {
    return this.#textOf(0);
  }

  isNamed(name: string): boolean {
    return this.#spanIs(0, name);
  }

  /** Reads the tag whose name starts at `at`, and returns the place of its ">". */
  read(at: number): number {
    const { bytes } = this;
    this.#spans.length = 0;
    at = this.#readName(at);
    for (;;) {
      while (bytes[at] <= SPACE) at++;
      if (bytes[at] === SLASH && bytes[at + 1] === CLOSE) return at + 1;
      if (bytes[at] === CLOSE) return at;
      at = this.#readName(at);
      while (bytes[at] <= SPACE || bytes[at] === EQUALS) at++;
      const mark = bytes[at++];
      if (mark !== DOUBLE_QUOTE && mark !== SINGLE_QUOTE) throw this.problem('is malformed or cut short');
      this.#spans.add(at);
      while (at < bytes.length && bytes[at] !== mark) at++;
      this.#spans.add(at++);
    }
  }

  #readName(at: number): number {
    const { bytes } = this;
    let start = at;
    for (let byte; (byte = bytes[at]) > SPACE && byte !== EQUALS && byte !== SLASH && byte !== CLOSE; at++)
      if (byte === COLON) start = at + 1;
    this.#spans.add(start);
    this.#spans.add(at);
    return at;
  }

  #spanIs(span: number, text: string): boolean {
    const start = this.#spans.items[span];
    if (this.#spans.items[span + 1] - start !== text.length) return false;
    for (let i = 0; i < text.length; i++) if (this.bytes[start + i] !== text.charCodeAt(i)) return false;
    return true;
  }

  #textOf(span: number): string {
    return decodeText(this.bytes.subarray(this.#spans.items[span], this.#spans.items[span + 1]));
  }

  /** The span of an attribute's value, or 0 if the tag lacks it. */
  #find(name: string): number {
    for (let span = 2; span < this.#spans.length; span += 4) if (this.#spanIs(span, name)) return span + 2;
    return 0;
  }

  /** The place in `bytes` of the quote that ends an attribute's value, or 0 if the tag lacks it. */
  endOf(name: string): number {
    const span = this.#find(name);
    return span && this.#spans.items[span + 1];
  }

  text(name: string): string | undefined {
    const span = this.#find(name);
    return span
      ? this.#textOf(span)
          .replace(/&(#?\w+);/g, decodeEntity)
          .trim()
      : undefined;
  }

  number(name: string, fallback?: number): number {
    const span = this.#find(name);
    if (!span && fallback !== undefined) return fallback;
    const scanner = this.#scanner;
    scanner.at = this.#spans.items[span];
    let value = scanner.decimal();
    if (!span || scanner.at !== this.#spans.items[span + 1] || !isFiniteFloat(value))
      value = Number(this.text(name) || fallback);
    if (!isFiniteFloat(value)) throw this.expected(name, 'a number');
    return value;
  }

  /** An id or an index. */
  whole(name: string, fallback?: number): number {
    const value = this.number(name, fallback);
    if (value !== fallback && (value < 0 || value > LARGEST_INDEX || value !== Math.floor(value)))
      throw this.expected(name, 'a whole number');
    return value;
  }

  /** A list, which is empty if the tag lacks the attribute. */
  numbers(name: string): number[] {
    const values =
      this.text(name)
        ?.match(/\S+/g)
        ?.map((word) => Number(word.replace(',', '.'))) ?? [];
    if (!values.every(isFiniteFloat)) throw this.expected(name, 'numbers');
    return values;
  }

  expected(name: string, what: string): Diagnostic {
    const text = this.text(name);
    return this.problem(
      text === undefined ? `has no "${name}"` : `has ${name}=${quote(text)}, and not ${what}`,
    );
  }

  /** `cause` finishes the sentence "the <vertex> on line 7 …". */
  problem(cause: string): Diagnostic {
    this.#scanner.at = this.#spans.items[0];
    const name = quote(this.name).slice(1, -1);
    return invalidModel(`the <${name}> on line ${this.#scanner.line} of "${this.path}" ${cause}`);
  }
}

/** The place of the ">" that ends a comment, a CDATA section, a declaration or an end tag, or -1. */
function endOfMarkup(bytes: Uint8Array, start: number): number {
  const kind = bytes[start] === BANG && bytes[start + 1];
  // "-->" and "]]>".
  const doubled = kind === DASH ? DASH : kind === BRACKET ? BRACKET + 2 : 0;
  let at = bytes.indexOf(CLOSE, start);
  while (doubled && at >= 0 && (bytes[at - 1] !== doubled || bytes[at - 2] !== doubled))
    at = bytes.indexOf(CLOSE, at + 1);
  return at;
}

export async function readXml(
  file: Uint8Array,
  path: string,
  root: Children,
  reading: Reading,
): Promise<void> {
  const tag = new Tag(file, path);
  const { bytes } = tag;
  const cutShort = (): Diagnostic => invalidModel(`"${path}" is cut short, or is not XML`);
  /** The children of each open element that is being read. */
  const open = [root];
  /** How many elements are open in one that is being skipped. */
  let skipped = 0;
  /** Most tags are named as the one before, which saves making a string of the name. */
  let name = '';

  function readTag(start: number): number {
    const first = bytes[start];
    if (first === SLASH) {
      if (skipped) skipped--;
      else open.pop();
    }
    if (first === SLASH || first === BANG || first === QUESTION_MARK) return endOfMarkup(bytes, start);
    const end = tag.read(start);
    if (!skipped && !tag.isNamed(name)) name = tag.name;
    const siblings = open[open.length - 1];
    const children = !skipped && Object.hasOwn(siblings, name) && siblings[name](tag);
    if (bytes[end - 1] === SLASH) return end;
    if (children) open.push(children);
    else skipped++;
    return end;
  }

  function readFrom(at: number): number {
    for (const stop = Math.min(bytes.length, at + BYTES_BETWEEN_PAUSES); at < stop; at++) {
      if (bytes[at] === OPEN) at = readTag(at + 1);
      if (at < 0 || !open.length) throw cutShort();
    }
    return at;
  }

  for (let at = 0; at < bytes.length; at = readFrom(at)) await reading.pause();
  if (open.length > 1 || skipped) throw cutShort();
}
