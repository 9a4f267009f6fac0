import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { checkLimit, LIMITS } from '../../diagnostics/limits.js';
import { quote } from '../../diagnostics/wording.js';
import { Data } from '../../values/data.js';
import { PADDING, type Layout } from '../../values/layout.js';
import { csvRows, type CsvRow } from './csv-rows.js';

interface Column {
  /** Its index in a row of the file, from 0. */
  place: number;
  name: string;
  isFilled: boolean;
  /** Why it cannot be read as numbers. Not an error if the layout skips the column. */
  fault?: string;
  /** The message for its first decimal comma, which becomes `fault` if commas turn out to be ambiguous. */
  commaFault?: string;
}

const ROWS_BETWEEN_PAUSES = 1 << 15;
const MISSING = /^(na|n\/a|-?nan|null|none|-?inf(inity)?|#\w.*[!?A]|)$/i;
const TOTAL = /^(grand )?(totals?|sum):?$/i;
const THOUSANDS = /^\D?[1-9]\d{0,2},\d{3}$/;

const invalid = (cause: string): Diagnostic => new Diagnostic('invalid-value', cause);
const columnCount = (count: number): string => `${count} column${count === 1 ? '' : 's'}`;
const toNumber = (cell: string): number => (cell ? Number(cell.replace('−', '-').replace(',', '.')) : NaN);

/** Without names of its own, pandas calls its columns 0, 1, 2 and so on. */
const countsUp = (cells: string[]): boolean => cells.length > 1 && cells.every((cell, i) => cell === `${i}`);

function isHeading(cells: string[]): boolean {
  if (!cells[0] && countsUp(cells.slice(1))) return true;
  return cells.every((cell) => isNaN(toNumber(cell))) && !cells.every((cell) => MISSING.test(cell));
}

/** The numbers of a CSV file, with enough about its columns to tell whether a layout fits them. */
export class CsvTable {
  data!: Data;
  /** The last row above the numbers. Any before it are titles. */
  #header?: CsvRow;
  #first?: CsvRow;
  #last?: CsvRow;
  #columns: Column[] = [];
  #numbers = new Float64Array(1024);
  #length = 0;
  /** How many cells have a decimal point. */
  #points = 0;
  /** Whether some cell has a comma that cannot be a thousands separator. */
  #hasSureComma = false;

  static async read(text: string, signal: AbortSignal): Promise<CsvTable> {
    const table = new CsvTable();
    let count = 0;
    for (const row of csvRows(text)) {
      if (!table.#first && isHeading(row.cells)) table.#header = row;
      else table.#add(row);
      if (++count % ROWS_BETWEEN_PAUSES) continue;
      await new Promise((resolve) => setTimeout(resolve));
      signal.throwIfAborted();
    }
    table.#finish();
    return table;
  }

  /** What is wrong with reading each row as one vertex of a layout, if anything is. */
  misfit({ fields, key }: Layout): string | undefined {
    const columns = this.#columns;
    const { line } = this.#first!;
    const isRead = fields.flatMap(({ name, size }) => Array<boolean>(size).fill(name !== PADDING));
    const written = key.replaceAll(',', ' ');
    // pandas and R write their row numbers first, and give that column no name.
    if (isRead[0] && !columns[0].name && columns[1]?.name)
      return `line ${line} starts with a column that has no name, as row numbers do. Skip it with layout="_:1 ${written}", or name it`;
    const isOneList = !this.#header && (columns.length === 1 || this.data.array.length === columns.length);
    const spare = columns.length - isRead.length;
    if (spare && !isOneList) {
      const names = columns[0].name ? ` (${quote(columns.map(({ name }) => name).join(', '))})` : '';
      const fix =
        spare > 0
          ? `Skip the others with "_", as in layout="${written} _:${spare}"`
          : 'Each row must be one vertex';
      return `line ${line} has ${columnCount(columns.length)}${names}, but the layout takes ${isRead.length}. ${fix}`;
    }
    const axes = columns
      .filter(({ name }, index) => isRead[index] && /^[xyz]$/i.test(name))
      .map(({ name }) => name.toLowerCase());
    if (axes.join() !== [...axes].sort().join() && new Set(axes).size === axes.length)
      return `line ${this.#header!.line} has its columns in the order ${axes.join(', ')}, but they are read as x, y, z. Reorder or rename them`;
    return columns.find(({ fault }, index) => fault && (spare || isRead[index]))?.fault;
  }

  #add(row: CsvRow): void {
    const { line, cells } = (this.#last = row);
    if (!this.#first) {
      this.#first = row;
      this.#columns = cells.map((_, place) => ({
        place,
        name: this.#header?.cells[place] ?? '',
        isFilled: false,
      }));
    }
    const columns = this.#columns;
    if (cells.length !== columns.length) {
      const first = this.#first;
      // A spreadsheet may or may not write the empty cells at the end of a row.
      if ([...cells.slice(columns.length), ...first.cells.slice(cells.length)].some(Boolean))
        throw invalid(
          `line ${line} has ${columnCount(cells.length)}, but line ${first.line} has ${columns.length}`,
        );
    }
    if (this.#length + columns.length > this.#numbers.length) {
      checkLimit('numbers', this.#length + columns.length, LIMITS.numbers);
      const grown = new Float64Array(Math.min(2 * (this.#length + columns.length), LIMITS.numbers));
      grown.set(this.#numbers);
      this.#numbers = grown;
    }
    for (const column of columns)
      this.#numbers[this.#length++] = this.#read(cells[column.place], column, line);
  }

  #read(cell = '', column: Column, line: number): number {
    let value = cell ? +cell : NaN;
    if (isNaN(value)) value = toNumber(cell);
    column.isFilled ||= !!cell;
    if (!Number.isFinite(Math.fround(value))) {
      column.fault ??= cell
        ? `line ${line} has ${quote(cell)} in column ${column.place + 1}, where the layout takes a number`
        : `line ${line} has no number in column ${column.place + 1}`;
    } else if (cell.includes('.')) this.#points++;
    else if (cell.includes(',')) {
      column.commaFault ??= `on line ${line}, ${quote(cell)} may be one number or two, or mark thousands. Save it with decimal points`;
      this.#hasSureComma ||= !THOUSANDS.test(cell);
    }
    return value;
  }

  #finish(): void {
    const first = this.#first;
    const all = this.#columns;
    if (!first) throw invalid('it has no numbers');
    if (!this.#header && countsUp(first.cells) && this.#points && this.#points === this.#length - all.length)
      throw invalid(
        `line ${first.line} may be numbers or the names of columns. Give the columns words for names`,
      );
    if (this.#last!.cells.some((cell) => TOTAL.test(cell)))
      throw invalid(`line ${this.#last!.line} holds totals, which are not a vertex. Remove it`);
    // Trust decimal commas only if a header with as many cells shows that commas do not also separate columns.
    if (this.#points || !this.#hasSureComma || this.#header?.cells.length !== all.length)
      for (const column of all) column.fault ??= column.commaFault;
    // Spreadsheets export columns that are wholly empty.
    const kept = (this.#columns = all.filter(({ name, isFilled }) => name || isFilled));
    const numbers = new Float64Array((this.#length / all.length) * kept.length);
    for (let from = 0, to = 0; from < this.#length; from += all.length)
      for (const { place } of kept) numbers[to++] = this.#numbers[from + place];
    this.#numbers = numbers;
    this.data = new Data(numbers);
  }
}
