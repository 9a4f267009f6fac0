import Papa from 'papaparse';

/** A "#" with no space after it may start a cell, such as "#N/A". */
export const COMMENT = /^\s*(#\s|##|\/\/)/;

export interface CsvRecord {
  /** The line that it starts on, from 1. */
  line: number;
  /** Without their quotes, or the spaces around them. */
  cells: string[];
  isComment: boolean;
}

export interface Records {
  records: CsvRecord[];
  /** The line after the last record. */
  nextLine: number;
  /** What stopped the reading there: a quote that is yet to close, or one with more of its cell after it. */
  fault?: 'open' | 'stray';
}

/** Splits whole lines into records. A cell in quotes may hold delimiters and line breaks. */
export function readRecords(lines: string, delimiter: string, firstLine: number): Records {
  // People put a space after a comma, and the quotes that follow are still quotes.
  const spacedQuotes = RegExp(`(^|[${delimiter}]) *("(?:[^"]|"")*")`, 'gm');
  const tight = lines.includes(' "') ? lines.replace(spacedQuotes, '$1$2') : lines;
  // Between spaces, an empty cell in quotes must outlast the empty ones that a run of spaces gives.
  const text =
    delimiter === ' ' ? tight.replace(/"(?:[^"]|"")*"/g, (cell) => (cell === '""' ? '" "' : cell)) : tight;
  const { data, errors } = Papa.parse(text, { delimiter, newline: '\n' });
  const [error] = errors;
  const records: CsvRecord[] = [];
  let line = firstLine;
  let written: string[] | undefined;
  // The last row is the nothing after the last line break.
  for (const row of data.slice(0, error?.row ?? -1)) {
    const cells = delimiter === ' ' ? row.filter(Boolean) : row;
    const start = line++;
    for (let i = 0; i < cells.length; i++) {
      if (cells[i].includes('\n')) line += cells[i].split('\n').length - 1;
      cells[i] = cells[i].trim();
    }
    const isComment =
      startsAsComment(cells, delimiter) && !/^ *"/.test((written ??= lines.split('\n'))[start - firstLine]);
    records.push({ line: start, cells, isComment });
  }
  return { records, nextLine: line, fault: error && (error.code === 'MissingQuotes' ? 'open' : 'stray') };
}

/** In quotes, the same text is a cell. */
const startsAsComment = ([first = '', second]: string[], delimiter: string): boolean =>
  COMMENT.test(first) || (first === '#' && (delimiter === ' ' || second === undefined));

/** Excel's first line, which names the delimiter. */
export const namesDelimiter = ({ cells }: CsvRecord): boolean => /^sep=.?$/i.test(cells[0]);

/** Between spaces, a tab is one more space. */
export const spaced = (lines: string, delimiter: string): string =>
  delimiter === ' ' ? lines.replaceAll('\t', ' ') : lines;

/** How many cells a record has, less the empty ones at its end, which a spreadsheet may or may not write. */
export const filledLength = (cells: string[]): number => cells.findLastIndex(Boolean) + 1;
