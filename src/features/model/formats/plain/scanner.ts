import type { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import { invalidModel, type Reading } from '../reading.js';

const TAB = 9;
const LINE_FEED = 10;
const RETURN = 13;
const END_OF_FILE_MARK = 26;
const SPACE = 32;
const HASH = 35;
const PLUS = 43;
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const SLASH = 47;
const ZERO = 48;
const NINE = 57;
const BACKSLASH = 92;
const LOWER_E = 101;
const LOWER_CASE = 32;

const BYTES_BETWEEN_PAUSES = 1 << 18;
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** How C libraries print what is not finite: "nan", "-nan(ind)", "inf", "1.#QNAN", "-1.#IND00". */
const NOT_FINITE = /^[-+]?(nan|inf|1[.,]#)/i;

const addLetter = (code: number, letter: number): number => (code * 131 + (letter | LOWER_CASE)) & 0x7fffff;

/** What `Scanner.keyword` gives for this word, in either case. */
export const keywordCode = (word: string): number => new TextEncoder().encode(word).reduce(addLetter, 0);

/** Text holds no control character but white space. */
export const isBinaryByte = (byte: number): boolean => byte < TAB || (byte > RETURN && byte < SPACE);

/** OBJ, STL and PLY name no encoding. Text that is not UTF-8 is most often Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  return text.includes('\ufffd') ? new TextDecoder('windows-1252').decode(bytes) : text;
}

/** Strips a byte-order mark, and converts to UTF-8 if the mark was UTF-16's. */
export function withoutMark(bytes: Uint8Array): Uint8Array {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return bytes.subarray(3);
  const encoding = { 0xfffe: 'utf-16le', 0xfeff: 'utf-16be' }[(bytes[0] << 8) | bytes[1]];
  return encoding ? new TextEncoder().encode(new TextDecoder(encoding).decode(bytes)) : bytes;
}

/** Reads words and numbers straight from bytes: making a string of each is most of what other parsers spend. */
export class Scanner {
  readonly bytes: Uint8Array;

  constructor(
    bytes: Uint8Array,
    public at = 0,
  ) {
    // Some exporters write a string's terminator too.
    const last = bytes.at(-1);
    this.bytes = last === 0 || last === END_OF_FILE_MARK ? bytes.subarray(0, -1) : bytes;
  }

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  /** Calls `readStatement` at the first word of each statement, and lets the page run between them. */
  async readAll(reading: Reading, readStatement: () => void): Promise<void> {
    while (this.findWord()) {
      this.#readUpTo(this.at + BYTES_BETWEEN_PAUSES, readStatement);
      await reading.pause();
    }
  }

  #readUpTo(end: number, readStatement: () => void): void {
    while (this.at < end && this.findWord()) readStatement();
  }

  /** Goes to the next word, on any line, and says whether there is one. */
  findWord(): boolean {
    const { bytes } = this;
    let { at } = this;
    for (; at < bytes.length && bytes[at] <= SPACE; at++) {
      if (isBinaryByte(bytes[at])) throw this.#notText(at);
    }
    this.at = at;
    return at < bytes.length;
  }

  /** Goes to the next word of this line, which a backslash continues, and says whether there is one. */
  findWordOnLine(): boolean {
    const { bytes } = this;
    for (let { at } = this; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === SPACE || byte === TAB) continue;
      if (isBinaryByte(byte)) throw this.#notText(at);
      this.at = at;
      if (byte !== BACKSLASH || !this.#continueLine()) return byte > SPACE && byte !== HASH;
      at = this.at - 1;
    }
    this.at = bytes.length;
    return false;
  }

  #continueLine(): boolean {
    const { bytes } = this;
    let at = this.at + 1;
    while (bytes[at] === SPACE || bytes[at] === TAB) at++;
    const lineEnd = at;
    if (bytes[at] === RETURN) at++;
    if (bytes[at] === LINE_FEED) at++;
    if (at > lineEnd) this.at = at;
    return at > lineEnd;
  }

  /** Stops at the line's end. */
  skipLine(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++;
    this.at = at;
  }

  /** The rest of the line, for a name, which may hold spaces and "#". */
  restOfLine(): string {
    const start = this.at;
    this.skipLine();
    return decodeText(this.bytes.subarray(start, this.at)).trim();
  }

  /** Consumes a word, and returns its `keywordCode`. */
  keyword(): number {
    const { bytes } = this;
    let { at } = this;
    let code = 0;
    while (at < bytes.length && bytes[at] > SPACE) code = addLetter(code, bytes[at++]);
    this.at = at;
    return code;
  }

  /** Consumes a slash, if one is next. */
  takeSlash(): boolean {
    const isNext = this.bytes[this.at] === SLASH;
    if (isNext) this.at++;
    return isNext;
  }

  /** The whole number that is next, or `undefined` if none is. */
  integer(): number | undefined {
    const { bytes } = this;
    let { at } = this;
    const sign = bytes[at];
    if (sign === MINUS || sign === PLUS) at++;
    const start = at;
    let value = 0;
    for (let byte = bytes[at]; byte >= ZERO && byte <= NINE; byte = bytes[++at])
      value = value * 10 + (byte - ZERO);
    if (at === start) return undefined;
    this.at = at;
    return sign === MINUS ? -value : value;
  }

  /** The next word as a number, or NaN for "nan", "inf" and the like. */
  number(): number {
    const { bytes, at: start } = this;
    const value = this.decimal();
    const byte = bytes[this.at];
    const goesOn = byte > SPACE && byte !== BACKSLASH && (byte !== HASH || bytes[this.at - 1] < ZERO);
    return goesOn || Number.isNaN(value) ? this.#notFinite(start) : value;
  }

  /** The number that is next, or NaN if none is. A comma may stand for the point, as in some locales. */
  decimal(): number {
    const { bytes } = this;
    let { at } = this;
    let byte = bytes[at];
    const isNegative = byte === MINUS;
    if (isNegative || byte === PLUS) byte = bytes[++at];
    let value = 0;
    let digits = 0;
    let decimals = 0;
    for (; byte >= ZERO && byte <= NINE; byte = bytes[++at], digits++) value = value * 10 + (byte - ZERO);
    if (byte === POINT || byte === COMMA) {
      for (byte = bytes[++at]; byte >= ZERO && byte <= NINE; byte = bytes[++at], decimals++)
        value = value * 10 + (byte - ZERO);
    }
    this.at = at;
    if (digits + decimals === 0) return NaN;
    if ((byte | LOWER_CASE) === LOWER_E) {
      this.at++;
      const exponent = this.integer();
      if (exponent === undefined) return NaN;
      decimals -= exponent;
    }
    value /= decimals >= 0 && decimals < POWERS_OF_TEN.length ? POWERS_OF_TEN[decimals] : 10 ** decimals;
    return isNegative ? -value : value;
  }

  #notFinite(start: number): number {
    this.at = start;
    if (!NOT_FINITE.test(this.#nextWord())) throw this.expected('a number');
    this.keyword();
    return NaN;
  }

  #nextWord(): string {
    return decodeText(this.bytes.subarray(this.at, this.at + 40)).split(/\s/)[0];
  }

  #notText(at: number): Diagnostic {
    this.at = at;
    return this.problem('holds bytes that are not text, so the file is corrupt or of another type');
  }

  /** The diagnostic for finding something other than `what` at the current position. */
  expected(what: string): Diagnostic {
    if (this.isDone) return invalidModel(`it is cut short, and ends where ${what} should be`);
    const word = this.#nextWord();
    return this.problem(word ? `has ${quote(word)} where ${what} should be` : `ends where ${what} should be`);
  }

  /** `cause` finishes the sentence "line 7 …". */
  problem(cause: string): Diagnostic {
    return invalidModel(`line ${this.line} ${cause}`);
  }

  /** The number of the current line, counted on demand. */
  get line(): number {
    const before = this.bytes.subarray(0, this.at);
    const lineEnd = before.includes(LINE_FEED) ? LINE_FEED : RETURN;
    let line = 1;
    for (let at = before.indexOf(lineEnd); at >= 0; at = before.indexOf(lineEnd, at + 1)) line++;
    return line;
  }
}
