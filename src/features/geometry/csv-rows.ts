import { Diagnostic } from '../../diagnostics/diagnostic.js';

export interface CsvRow {
  /** Where the row starts in the file, from 1. */
  line: number;
  /** Without their quotes, or the spaces around them. */
  cells: string[];
}

/** The comma comes last, since in a file with tabs or semicolons it is a decimal comma. */
const DELIMITERS = ['\t', ';', ','];
const CHARACTERS_SAMPLED = 1 << 14;
/** A "#" with no space after it may start a cell, such as "#N/A". */
const COMMENT = /^\s*(#\s|\/\/)/;

/** The delimiter that most lines have, or else a space. */
function findDelimiter(text: string): string {
  const lines = text
    .slice(0, CHARACTERS_SAMPLED)
    .replace(/"[^"]*"/g, '0')
    .split('\n');
  const rows = lines.filter((line) => /\d/.test(line) && !COMMENT.test(line));
  return DELIMITERS.find((mark) => 2 * rows.filter((row) => row.includes(mark)).length > rows.length) ?? ' ';
}

/** The rows of CSV, TSV or columns between spaces, without comments and empty rows. */
export function* csvRows(source: string): Generator<CsvRow> {
  const text = source.replace(/\r\n?/g, '\n');
  const delimiter = findDelimiter(text);
  const cell = ` *"(?:[^"]|"")*" *|[^"${delimiter}\n][^${delimiter}\n]*|`;
  const nextCell = RegExp(`(${cell})(${delimiter}|\n|$)`, 'y');
  for (let at = 0, nextLine = 1; at < text.length;) {
    const line = nextLine++;
    const start = at;
    at = text.indexOf('\n', at) + 1 || text.length;
    const written = text.slice(start, at);
    if (COMMENT.test(written)) continue;
    let cells: string[] = [];
    if (written.includes('"')) {
      // A cell in quotes may hold delimiters and line breaks.
      for (let end = delimiter, from = start; end === delimiter; from = at = nextCell.lastIndex) {
        nextCell.lastIndex = from;
        const match = nextCell.exec(text);
        if (!match)
          throw new Diagnostic('invalid-value', `line ${line} has a quote that does not end its cell`);
        cells.push(match[1].replace(/^ *"(.*)" *$/s, '$1'));
        nextLine += match[1].split('\n').length - 1;
        end = match[2];
      }
    } else cells = written.split(delimiter);
    cells = cells.map((each) => each.trim());
    if (cells.some(Boolean)) yield { line, cells: delimiter === ' ' ? cells.filter(Boolean) : cells };
  }
}
