import type { Table } from '../table.js';
import { COMMENT } from './records.js';

const NEWLINE = 10;
const SPACE = 32;
const HASH = 35;
const MINUS = 45;
const SLASH = 47;
const ZERO = 48;
/** A decimal of up to this many digits is an exact whole number over an exact power of ten. */
const LONGEST_EXACT = 15;
const POWERS_OF_TEN = Float64Array.from({ length: LONGEST_EXACT + 1 }, (_, power) => +`1e${power}`);

const scratch = new Uint8Array(1 << 16);

/** A byte for each character, which is far quicker to read than the string. Any beyond ASCII is a "?". */
function bytesOf(text: string): Uint8Array {
  const encoder = new TextEncoder();
  const bytes = text.length > scratch.length ? new Uint8Array(text.length) : scratch.subarray(0, text.length);
  if (encoder.encodeInto(text, bytes).read < text.length)
    encoder.encodeInto(text.replace(/[^\0-\x7f]/g, '?'), bytes);
  return bytes;
}

/**
 * Adds whole lines that hold no quote to a table, and returns the next line's number. Plain decimals are read in place:
 * making a string of each, as a general parser must, takes most of the time for a large file. `refuse` is called for
 * a row that has a cell beyond the last column, or fewer cells than `fewest` but more than one.
 */
export function readPlainLines(
  text: string,
  delimiter: string,
  firstLine: number,
  table: Table,
  fewest: number,
  refuse: (line: number, cells: number) => never,
): number {
  const { numbers, capacity } = table;
  const bytes = bytesOf(text);
  const width = table.columns.length;
  const separator = delimiter.charCodeAt(0);
  const { decimalMark } = table.notation;
  // Between commas, a decimal comma can only be in quotes.
  const mark = decimalMark === delimiter ? -1 : decimalMark.charCodeAt(0);
  let line = firstLine;
  for (let at = 0; at < bytes.length; line++) {
    const { row } = table;
    let filled = 0;
    let isComment = false;
    for (let column = 0, code = 0; code !== NEWLINE; column++, at++) {
      while ((code = bytes[at]) === SPACE) at++;
      const start = at;
      // Without a branch, which half of the numbers would take at random.
      const signs = +(code === MINUS);
      const sign = 1 - 2 * signs;
      code = bytes[(at += signs)];
      const firstDigit = at;
      const startsWithZero = code === ZERO;
      let whole = 0;
      for (; code >= ZERO && code <= ZERO + 9; code = bytes[++at]) whole = 10 * whole + (code - ZERO);
      const digits = at - firstDigit;
      let decimals = 0;
      if (code === mark)
        for (code = bytes[++at]; code >= ZERO && code <= ZERO + 9; code = bytes[++at], decimals++)
          whole = 10 * whole + (code - ZERO);
      const isPlain = digits > 0 && digits + decimals <= LONGEST_EXACT && !(startsWithZero && digits > 1);
      if (isPlain && (code === separator || code === NEWLINE) && column < width) {
        numbers[column * capacity + row] = (sign * whole) / POWERS_OF_TEN[decimals];
        filled++;
        continue;
      }
      if (!column && (code === HASH || code === SLASH) && COMMENT.test(text.slice(start, start + 2))) {
        at = text.indexOf('\n', at) + 1;
        isComment = true;
        break;
      }
      while (code !== separator && code !== NEWLINE) code = bytes[++at];
      const cell = text.slice(start, at).trim();
      if (!cell) continue;
      if (column >= width) refuse(line, column + 1);
      table.setText(column, cell);
      filled++;
    }
    if (filled < fewest && filled > 1) refuse(line, filled);
    if (filled) table.endRow(line);
    else if (!isComment) table.skipEmptyRow();
  }
  return line;
}
