// Reads a grid of heights from text or from arrays.

import { Diagnostic, expected } from '../../../diagnostics/diagnostic.js';
import { quote } from '../../../diagnostics/wording.js';
import { stripComments } from '../../../values/number-text.js';
import { finite, isList } from '../../../values/parsers.js';
import { checkVertices } from '../shape-input.js';

/** Heights, row by row. NaN is a hole. */
export interface Grid {
  heights: Float64Array;
  /** A flat list does not say. */
  columns?: number;
  /** The x of each column and the z of each row, where a file gives them. */
  xs?: number[];
  zs?: number[];
}

const MISSING = /^(|[+-]?nan|n\/?a|null|none|[+-]?inf(inity)?)$/i;

export const isMissing = (cell: string): boolean => MISSING.test(cell);

function heightOf(cell: unknown): number {
  const number = typeof cell === 'string' && cell.trim() && !isNaN(+cell) ? +cell : cell;
  if (typeof number === 'number') return isFinite(Math.fround(number)) ? number : NaN;
  return cell === null || cell === undefined || isMissing(String(cell)) ? NaN : finite(cell);
}

/** A comma that cannot be one between thousands. */
const DECIMAL_COMMA = /\d,(\d\d?|\d{4,})\b|\b(0|\d{4,}),\d/;

function rowsOf(text: string): string[] {
  const bracketed = text.match(/(?<=\[)[^[\]]*(?=\])/g);
  if (bracketed) return bracketed;
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  if (lines.length !== 1) return lines;
  const [line] = lines;
  const mark = line.includes(';') ? ';' : /[^\s,] +[^\s,]/.test(line) ? ',' : '\n';
  return line.split(mark).filter((row) => row.trim());
}

/** The cells of each row of written heights. Rows end at brackets or lines, or within one line at semicolons or commas. */
export function cellsOf(source: string): string[][] {
  const lines = rowsOf(stripComments(source).replace(/^\s*#.*/gm, ''));
  // A tab that indents markup is no separator.
  const separator = [/;(?!\s*$)/, /\S\t/, /,(?!\s*$)/].findIndex((mark) =>
    lines.some((line) => mark.test(line)),
  );
  const isIndented = lines.every((line) => /^\s/.test(line));
  // Cells that may have thousands are left as they are, and so are refused.
  const hasDecimalCommas = separator >= 0 && separator < 2 && lines.some((line) => DECIMAL_COMMA.test(line));
  const rows = lines.map((written) => {
    const line = (hasDecimalCommas ? written.replaceAll(',', '.') : written).replaceAll('"', '');
    if (separator < 0) return line.match(/[^\s,;]+/g) ?? [];
    return (isIndented ? line.trimStart() : line).split(';\t,'[separator]).map((cell) => cell.trim());
  });
  return withoutEmptyEnds(rows);
}

/** A separator after each row leaves an empty last cell. */
export function withoutEmptyEnds(rows: string[][]): string[][] {
  const width = rows[0]?.length;
  if (rows.every((row) => row.length === width - 1 || row.at(-1) === ''))
    for (const row of rows) row.length = Math.min(row.length, width - 1);
  return rows;
}

/** A grid of the size of `rows`, for `fillRow` to fill. */
export function emptyGrid(rows: readonly ArrayLike<unknown>[]): Grid {
  const columns = rows[0]?.length ?? 0;
  checkVertices(rows.length * columns);
  const heights = new Float64Array(rows.length * columns);
  return { heights, columns: rows.length > 1 && columns > 1 ? columns : undefined };
}

export function fillRow({ heights }: Grid, rows: readonly ArrayLike<unknown>[], row: number): void {
  const [cells, columns] = [rows[row], rows[0].length];
  if (cells?.length !== columns)
    throw expected(
      `rows of equal length, but row ${row + 1} has ${cells?.length ?? 1} and row 1 has ${columns}`,
    );
  let column = 0;
  try {
    for (; column < columns; column++) heights[row * columns + column] = heightOf(cells[column]);
  } catch {
    const place = `row ${row + 1}, column ${column + 1}`;
    throw new Diagnostic('invalid-value', `expected a number, but ${place} is ${quote(cells[column])}.`);
  }
}

function gridOfRows(rows: readonly ArrayLike<unknown>[]): Grid {
  const grid = emptyGrid(rows);
  rows.forEach((_, row) => fillRow(grid, rows, row));
  return grid;
}

export function readGrid(input: unknown): Grid {
  if (typeof input === 'string') return gridOfRows(cellsOf(input));
  if (!isList(input)) throw expected('rows of numbers, as text or arrays, or a typed array');
  return gridOfRows(isList(input[0]) ? (input as ArrayLike<unknown>[]) : [input]);
}

/** How many columns a flat list has, by `segments`, by `size`, or as a square. Throws if that cannot be told. */
export function columnsOfList(count: number, size?: readonly number[], segments?: number): number {
  const fits = (columns: number): boolean =>
    columns > 1 && columns < count && !(columns % 1 || count % columns);
  const [width, depth] = size ?? [1, 1];
  if (!segments && fits(width) && width * depth === count) return width;
  const ratio = Math.abs(width / depth);
  // Cells or points may be in the proportions of `size`.
  const ofSquareCells = (1 - ratio + Math.sqrt((1 - ratio) ** 2 + 4 * ratio * count)) / 2;
  const guesses = segments ? [segments + 1] : [Math.sqrt(count), Math.sqrt(count * ratio), ofSquareCells];
  const found = [...new Set(guesses.map((guess) => +guess.toFixed(6)))].filter(fits);
  if (found.length === 1) return found[0];
  const doubt = found.length ? `could be rows of ${found.join(' or ')}` : 'make no grid of at least 2 by 2';
  throw new Diagnostic(
    'buffer-length',
    `its ${count} numbers ${doubt}. Give them in rows, or set segments to the number of cells in a row.`,
  );
}
