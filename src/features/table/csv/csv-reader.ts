// The entry point of the chunk that reads CSV, TSV, and columns between spaces.

import { counted, invalid, strayQuote } from '../faults.js';
import { Notation } from '../notation.js';
import { Table } from '../table.js';
import { findDelimiter, findHeading } from './dialect.js';
import { readPlainLines } from './plain-lines.js';
import { readRecords, spaced } from './records.js';

export { splitMatrix } from './matrix.js';

const CHARACTERS_SAMPLED = 1 << 15;
const FEWEST_LINES_SAMPLED = 16;
const LONGEST_ROW = 1 << 20;
const TOTAL = /^(grand )?(totals?|sum):?$/i;

/** The text without its first lines. */
function afterLines(text: string, count: number): string {
  let at = 0;
  for (let left = count; left > 0; left--) at = text.indexOf('\n', at) + 1;
  return text.slice(at);
}

/** Where the start of a text ends that is enough to tell its form, or 0 if the text is too short. */
function sampleEnd(text: string): number {
  let end = 0;
  for (let lines = 0; lines < FEWEST_LINES_SAMPLED || end < CHARACTERS_SAMPLED; lines++)
    if (!(end = text.indexOf('\n', end) + 1)) break;
  return end;
}

/** Reads a table from text that comes in pieces of any length. */
export class CsvReader {
  #table?: Table;
  #delimiter = '';
  /** What has yet to be read, and the number of its first line. */
  #rest = '';
  #line = 1;
  /** A piece may end between the two characters of a Windows line break. */
  #endedInReturn = false;

  add(piece: string): void {
    const text = this.#endedInReturn && piece[0] === '\n' ? piece.slice(1) : piece;
    if (piece) this.#endedInReturn = piece.endsWith('\r');
    this.#rest += text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
    const { length } = this.#rest;
    if (this.#table || length > LONGEST_ROW || (length > CHARACTERS_SAMPLED && sampleEnd(this.#rest)))
      this.#readLines(false);
    if (this.#rest.length > LONGEST_ROW)
      throw invalid(
        `line ${this.#line} starts a row of more than ${LONGEST_ROW} characters, or a quote that is never closed`,
      );
  }

  finish(): Table {
    this.#rest += '\n';
    this.#readLines(true);
    const table = this.#table!.finish();
    refuseTotals(table);
    return table;
  }

  #readLines(isLast: boolean): void {
    const table = (this.#table ??= this.#readHeading());
    const end = this.#rest.lastIndexOf('\n') + 1;
    const lines = spaced(this.#rest.slice(0, end), this.#delimiter);
    this.#rest = this.#rest.slice(end);
    const width = table.columns.length;
    // Between spaces, nothing marks the place of an empty cell, and those after it would move to the wrong columns.
    const fewest = this.#delimiter === ' ' ? width : 0;
    const refuse = (line: number, cells: number): never => {
      const has = `the table has ${counted(width, 'column')}`;
      throw invalid(
        cells > width
          ? `line ${line} has a cell in column ${cells}, but ${has}`
          : `line ${line} has ${cells} cells between spaces, but ${has}. Write NA for a missing value, and put a name with spaces in quotes`,
      );
    };
    if (!lines.includes('"')) {
      this.#line = readPlainLines(lines, this.#delimiter, this.#line, table, fewest, refuse);
      return;
    }
    const { records, nextLine, fault } = readRecords(lines, this.#delimiter, this.#line);
    for (const { cells, line, isComment } of records) {
      if (isComment) continue;
      if (!cells.some(Boolean)) {
        table.skipEmptyRow();
        continue;
      }
      if (cells.length < fewest && cells.length > 1) refuse(line, cells.length);
      for (let column = 0; column < cells.length; column++) {
        if (!cells[column]) continue;
        if (column >= width) refuse(line, column + 1);
        table.setText(column, cells[column]);
      }
      table.endRow(line);
    }
    if (fault === 'stray' || (fault && isLast)) throw strayQuote(nextLine);
    if (fault) this.#rest = afterLines(lines, nextLine - this.#line) + this.#rest;
    this.#line = nextLine;
  }

  #readHeading(): Table {
    const rest = this.#rest;
    const sample = rest.slice(0, sampleEnd(rest) || rest.lastIndexOf('\n') + 1);
    const delimiter = (this.#delimiter = findDelimiter(sample));
    const { records, nextLine, fault } = readRecords(spaced(sample, delimiter), delimiter, 1);
    const notation = new Notation();
    const { names, firstRow } = findHeading(records, notation);
    if (!firstRow) throw fault ? strayQuote(nextLine) : invalid('it has no rows of numbers');
    this.#line = firstRow.line;
    this.#rest = afterLines(rest, firstRow.line - 1);
    return new Table(names, notation);
  }
}

/** A last row that is labelled as a total would be drawn as one more point, far from the rest. */
function refuseTotals(table: Table): void {
  if (table.rowCount < 2) return;
  const last = [table.blockCount - 1, (table.rowCount - 1) % table.capacity] as const;
  for (const column of table.columns) {
    const label = column.text(...last);
    if (TOTAL.test(label) && !column.repeats(label, last[0]))
      throw invalid(`${table.placeOf(...last)} holds totals, which are not a vertex. Remove it`);
  }
}
