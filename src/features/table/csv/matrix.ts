// Splits a matrix, whose rows and columns are both places, and which so has no use for a table's named columns.

import { quote } from '../../../diagnostics/wording.js';
import { invalid, strayQuote } from '../faults.js';
import { Notation } from '../notation.js';
import { findDelimiter } from './dialect.js';
import { namesDelimiter, readRecords, spaced, type CsvRecord } from './records.js';

const CHARACTERS_IN_A_SLICE = 1 << 15;

/** The cell with a number or a missing value as JavaScript writes it. A whole number keeps a decimal mark that it had. */
function plainCell(cell: string, line: number, notation: Notation): string {
  if (isFinite(+cell) && notation.decimalMark === '.') return cell;
  const { kind, value, doubt } = notation.read(cell);
  if (kind === 'missing') return cell && 'NaN';
  if (kind !== 'number') return cell;
  if (!doubt) return value % 1 || !/[.,]/.test(cell) ? `${value}` : value.toFixed(1);
  // Any other text may be a label.
  if (/^[-+]?[\d.,]+$/.test(cell)) throw invalid(`line ${line} has ${quote(cell)}, ${doubt}`);
  return cell;
}

/** The cells of each row. `afterSlice` is awaited now and then, with the size of the matrix so far. */
export async function splitMatrix(
  source: string,
  afterSlice: (rows: number, columns: number) => Promise<void>,
): Promise<string[][]> {
  let text = `${source.replace(/\r\n?/g, '\n')}\n`;
  // A mark that is only at the ends of lines ends rows, as in MATLAB, and parts no cells.
  for (const mark of ';,')
    if (!RegExp(`${mark} *[^ \n]`).test(text)) text = text.replace(RegExp(`${mark} *$`, 'gm'), '');
  const lineEnd = (at: number): number => text.indexOf('\n', at) + 1 || text.length;
  const delimiter = findDelimiter(text.slice(0, lineEnd(CHARACTERS_IN_A_SLICE)));
  const notation = new Notation();
  const isRow = (record: CsvRecord): boolean => {
    const [first = '', second] = record.cells;
    const isRemark = record.isComment || (first[0] === '#' && notation.read(first).kind === 'text');
    return !isRemark && !namesDelimiter(record) && (!!first || second !== undefined);
  };
  const rows: CsvRecord[] = [];
  for (let at = 0, line = 1, length = CHARACTERS_IN_A_SLICE; at < text.length;) {
    const end = lineEnd(at + length);
    const { records, nextLine, fault } = readRecords(spaced(text.slice(at, end), delimiter), delimiter, line);
    if (fault === 'stray' || (fault && end === text.length)) throw strayQuote(nextLine);
    if (fault) {
      length *= 2;
      continue;
    }
    for (const record of records.filter(isRow)) {
      rows.push(record);
      // Reading a cell teaches the notation. Past the start, plain numbers have nothing more to teach.
      for (const cell of record.cells) if (!at || isNaN(+cell)) notation.read(cell);
    }
    [at, line] = [end, nextLine];
    await afterSlice(rows.length, rows[0]?.cells.length ?? 0);
  }
  for (const record of rows) {
    record.cells = record.cells.map((cell) => plainCell(cell, record.line, notation));
    await afterSlice(rows.length, rows[0].cells.length);
  }
  return rows.map(({ cells }) => cells);
}
