// What the start of a file tells of all of it: its delimiter, where its rows begin, and the names of its columns.

import { invalid } from '../faults.js';
import type { Notation } from '../notation.js';
import { COMMENT, filledLength, namesDelimiter, type CsvRecord } from './records.js';

/** Of two that fit as well, the first wins: in a file with tabs or semicolons, a comma is a decimal comma. */
const DELIMITERS = ['\t', ';', '|', ','];
const LINES_SAMPLED = 200;
const SPACED_NUMBERS = /^([-+−]?\d+(,\d+)? +)+[-+−]?\d+(,\d+)?$/;

/** The most frequent number above 0, the larger of two, and how often it comes. */
function commonest(numbers: number[]): [number: number, times: number] {
  const times: number[] = [];
  let best = 0;
  for (const number of numbers) {
    times[number] = number && (times[number] ?? 0) + 1;
    if ((times[number] - (times[best] ?? 0) || number - best) > 0) best = number;
  }
  return [best, times[best] ?? 0];
}

/** The delimiter that parts the most lines in the same way, or else a space. */
export function findDelimiter(sample: string): string {
  const declared = /^\s*"?sep=(.)/i.exec(sample)?.[1];
  if (declared && DELIMITERS.includes(declared)) return declared;
  const lines = sample
    .replace(/"[^"]*"/g, '0')
    .replace(/([,;])\t+(?=[^\t\n]*[,;]|\S+$)/gm, '$1')
    .split('\n')
    .filter((line) => line.trim() && !COMMENT.test(line))
    .slice(0, LINES_SAMPLED);
  const fit = (mark: string | RegExp): number =>
    commonest(lines.map((line) => line.split(mark).length - 1))[1];
  const rows = lines.filter((line) => /\d/.test(line));
  const isInMostRows = (mark: string): boolean =>
    2 * rows.filter((row) => row.includes(mark)).length >= rows.length && fit(mark) > 0;
  const [best = ' '] = DELIMITERS.filter(isInMostRows).sort((a, b) => fit(b) - fit(a));
  const hasDecimalCommas =
    best === ',' && !lines[0].includes(',') && rows.every((row) => SPACED_NUMBERS.test(row.trim()));
  return hasDecimalCommas ? ' ' : best;
}

export interface Heading {
  /** One for each column, and empty for a column without a name. */
  names: string[];
  /** The first record that is a row. Those before it are titles, the header and units. */
  firstRow?: CsvRecord;
}

/** pandas calls columns without names 0, 1, 2 and so on, and a wide table has a column for each year. */
const countsUp = (cells: string[]): boolean =>
  cells.length > 1 && cells.every((cell, i) => cell === `${Math.trunc(+cells[0]) + i}`);

/** The names that a comment gives, as NumPy writes a header. */
function namesIn({ cells }: CsvRecord, width: number): string[] | undefined {
  const names = [cells[0].replace(/^(#+|\/\/)\s*/, ''), ...cells.slice(1)];
  const words = names.join(' ').trim();
  return [names, words.split(/\s*[,;]\s*/), words.split(/\s+/)].find(
    (list) => list.length === width && list.every((name) => isNaN(+name)),
  );
}

export function findHeading(sample: CsvRecord[], notation: Notation): Heading {
  const records = sample
    .filter((record) => record.cells.some(Boolean) && !record.isComment && !namesDelimiter(record))
    .slice(0, LINES_SAMPLED);
  const kinds = records.map(({ cells }) => cells.map((cell) => notation.read(cell).kind));
  const isValue = (kind: string): boolean => kind === 'number' || kind === 'date';
  const later = kinds.slice(kinds.length >> 1);
  const widest = Math.max(0, ...records.map(({ cells }) => cells.length));
  const numeric = Array.from({ length: widest }, (_, column) => column).filter((column) => {
    const values = later.filter((row) => isValue(row[column])).length;
    return values && values >= later.filter((row) => row[column] === 'text').length;
  });
  const valuesIn = (index: number): number =>
    numeric.filter((column) => isValue(kinds[index][column])).length;
  const wordsIn = (index: number): number =>
    numeric.filter((column) => kinds[index][column] === 'text').length;

  function hasNumbersForNames(index: number): boolean {
    const numbersOf = ({ cells }: CsvRecord): string[] =>
      numeric.map((column) => cells[column]).filter((cell) => +cell >= 0 && cell);
    const { cells, line } = records[index];
    const names = numbersOf(records[index]);
    const rest = records.slice(index + 1);
    if (!rest.length || !countsUp(names) || countsUp(numbersOf(rest[0]))) return false;
    if ((!cells[0] && rest[0].cells[0]) || (/^(19|20)\d\d$/.test(names[0]) && kinds[index].includes('text')))
      return true;
    if (names[0] === '0' && rest.every((row) => numeric.every((column) => /[.,]/.test(row.cells[column]))))
      throw invalid(`line ${line} may be numbers or the names of columns. Give the columns words for names`);
    return false;
  }

  const firstFull = records.findIndex((_, index) => 2 * valuesIn(index) > numeric.length);
  const above = records.slice(0, firstFull < 0 ? 1 : firstFull);
  // A record between the header and the first full row is a row with missing values.
  let start =
    above.findLastIndex(
      (_, i) => wordsIn(i) > valuesIn(i) || (!valuesIn(i) && kinds[i].includes('text') && !i),
    ) + 1;
  const filled = (index: number): number => new Set(records[index].cells.filter(Boolean)).size;
  const hasWordsForNames = above.slice(0, start).some((_, index) => filled(index) > 1);
  if (firstFull >= 0 && !hasWordsForNames && hasNumbersForNames(firstFull)) start = firstFull + 1;

  const rows = records.slice(start);
  const [usualWidth] = commonest(rows.map(({ cells }) => filledLength(cells)));
  // The header has more different names than a title above it, and no fewer than a row of units below it.
  let header: string[] = [];
  for (let index = 0, most = 0; index < start; index++)
    if (filled(index) > most || (filled(index) === most && most < 3))
      [most, header] = [filled(index), records[index].cells];
  header = header
    .slice(0, filledLength(header))
    .map((name, column) => (column ? name : name.replace(/^#(?=.)/, '')));
  // R's write.table gives its row names no heading.
  const hasRowNames = kinds[start]?.[0] === 'text' || countsUp(rows.map(({ cells }) => cells[0]));
  if (header.length > 1 && header.length === usualWidth - 1 && hasRowNames) header.unshift('');
  if (header.length >= usualWidth) return { names: header, firstRow: rows[0] };

  const width = Math.max(usualWidth, commonest(rows.map(({ cells }) => cells.length))[0]);
  const comment = sample.findLast(({ isComment, line }) => line < rows[0].line && isComment);
  return {
    names: (comment && namesIn(comment, usualWidth)) ?? Array<string>(width).fill(''),
    firstRow: rows[0],
  };
}
