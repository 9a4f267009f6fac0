import { checkLimit, LIMITS } from '../../diagnostics/limits.js';
import { getOrAdd } from '../../support/collections.js';
import { nextId } from '../../support/identity.js';
import { clamp } from '../../support/numbers.js';
import type { TableRow } from '../geometry/index.js';
import { CODE, Column } from './column.js';
import type { Notation } from './notation.js';
import { Packed } from './packed.js';
import { Skips } from './skips.js';

const MOST_COLUMNS = 16_384;
const MOST_ROWS = 2 ** 24;
/** A block is the unit of work between two pauses. */
const CELLS_IN_A_BLOCK = 1 << 15;
const ZERO = 48;

/** Named columns of numbers, dates and text, whatever they were read from. Rows are added cell by cell. */
export class Table {
  readonly id = nextId();
  readonly columns: Column[];
  /** For each block, each row's line less its index there: mostly one number, which takes no room. */
  readonly #places: Packed[] = [];
  rowCount = 0;
  /** The empty rows of a file, which are not among the table's. */
  readonly emptyRows = new Skips();
  /** The objects that the rows were read from, which a hit then gives as they are. */
  objects?: readonly TableRow[];
  /** The block that is being filled: `capacity` numbers for each column in turn, of which `row` are done. */
  numbers: Float64Array;
  readonly capacity: number;
  row = 0;
  #codes: Float64Array;
  #lines: Float64Array;
  readonly #texts: Map<string, number>[];

  constructor(
    /** One for each column, and empty for a column without a name. */
    names: string[],
    readonly notation: Notation,
    /** What a message calls a row's place. */
    private readonly unit: 'line' | 'row' = 'line',
    /** How many rows there will be, if that is known. */
    rowsAhead = Infinity,
  ) {
    checkLimit('columns', names.length, MOST_COLUMNS);
    this.columns = names.map((name, index) => new Column(index, name, notation));
    this.capacity = clamp(Math.floor(CELLS_IN_A_BLOCK / names.length), 1, rowsAhead);
    this.numbers = new Float64Array(this.capacity * names.length).fill(NaN);
    this.#codes = this.numbers.slice();
    this.#lines = new Float64Array(this.capacity);
    this.#texts = names.map(() => new Map());
  }

  get blockCount(): number {
    return this.#places.length;
  }

  setNumber(column: number, value: number): void {
    this.numbers[column * this.capacity + this.row] = value;
  }

  /** `text` is not empty, and has no spaces around it. */
  setText(column: number, text: string): void {
    const value = +text;
    // JavaScript also reads hexadecimal, and reads a point as a decimal one wherever it is.
    const isPlain =
      Number.isFinite(value) &&
      (text.includes('.')
        ? this.notation.decimalMark === '.'
        : text === '0' || (text.charCodeAt(0) !== ZERO && !CODE.test(text)));
    if (isPlain) return this.setNumber(column, value);
    const texts = this.#texts[column];
    this.#codes[column * this.capacity + this.row] = getOrAdd(texts, text, () => texts.size);
  }

  endRow(line: number): void {
    this.#lines[this.row] = line - this.row;
    if (++this.row === this.capacity) this.#endBlock();
  }

  skipEmptyRow(): void {
    this.emptyRows.add(this.rowCount + this.row);
  }

  /** Called after the last row. */
  finish(): this {
    if (this.row) this.#endBlock();
    this.numbers = this.#codes = this.#lines = new Float64Array(0);
    return this;
  }

  /** Such as "line 12". */
  placeOf(block: number, row: number): string {
    return `${this.unit} ${this.#lineOf(block, row)}`;
  }

  rowAt(block: number, row: number): TableRow {
    if (this.objects) return this.objects[this.#lineOf(block, row) - 1];
    const keys = new Set<string>();
    const entries = this.columns
      .filter(({ name, isEmpty }) => name || !isEmpty)
      .map((column) => {
        const key = column.name && !keys.has(column.name) ? column.name : `${column.index}`;
        keys.add(key);
        return [key, column.cell(block, row)];
      });
    return Object.fromEntries(entries) as TableRow;
  }

  #lineOf(block: number, row: number): number {
    return this.#places[block].unpack()[row] + row;
  }

  #endBlock(): void {
    const { row: count, capacity } = this;
    this.#places.push(new Packed(this.#lines.subarray(0, count)));
    this.rowCount += count;
    checkLimit('rows', this.rowCount, MOST_ROWS);
    checkLimit('cells', this.rowCount * this.columns.length, LIMITS.numbers);
    for (const column of this.columns) {
      const texts = this.#texts[column.index];
      const start = column.index * capacity;
      const codes = this.#codes.subarray(start, start + count);
      column.add(this.numbers.subarray(start, start + count), codes, [...texts.keys()]);
      if (texts.size) codes.fill(NaN);
      texts.clear();
    }
    this.numbers.fill(NaN);
    this.row = 0;
  }
}
