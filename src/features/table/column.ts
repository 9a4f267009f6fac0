import { checkLimit } from '../../diagnostics/limits.js';
import { getOrAdd } from '../../support/collections.js';
import type { ColumnInfo } from '../geometry/index.js';
import { NO_VALUE, type Notation } from './notation.js';
import { Packed } from './packed.js';

const MOST_CATEGORIES = 65_536;

/** A postcode or a long id, whose digits a number would not keep. */
export const CODE = /^(0\d+|\d{16,})$/;

/** A column's cells in one block of rows. A cell is in `numbers`, or in `texts`, or is empty. */
interface Cells {
  numbers: Packed;
  /** Whether the numbers are dates. */
  areDates?: boolean;
  /** For each row, the index of its text, or NaN. */
  codes?: Packed;
  /** The distinct texts as JSON: one string is far smaller than many, and keeps no piece of the file alive. */
  texts?: string;
}

/** One column of a table, stored in blocks of rows. */
export class Column {
  readonly #blocks: Cells[] = [];
  readonly #counts = { number: 0, date: 0, text: 0, missing: 0 };
  #hasCodes = false;
  /** The index of each category, for as many blocks as have been read. */
  readonly categories = new Map<string, number>();

  constructor(
    /** From 0. */
    readonly index: number,
    readonly name: string,
    private readonly notation: Notation,
  ) {}

  /** What most of the cells are. */
  get kind(): ColumnInfo['kind'] {
    const { number, date, text } = this.#counts;
    return text > number + date ? 'category' : date > number ? 'date' : 'number';
  }

  get isEmpty(): boolean {
    return !Object.values(this.#counts).some(Boolean);
  }

  /** How a message names the column. */
  get label(): string {
    return this.name ? `"${this.name}"` : `${this.index} (from 0)`;
  }

  /** Adds a block. Each row has a number, or the index of one of `texts` in `codes`, and NaN for what it lacks. */
  add(numbers: Float64Array, codes: Float64Array, texts: string[]): void {
    const packed = new Packed(numbers);
    this.#counts.number += packed.present;
    this.#blocks.push(texts.length ? this.#withTexts(packed, numbers, codes, texts) : { numbers: packed });
  }

  #withTexts(packed: Packed, numbers: Float64Array, codes: Float64Array, texts: string[]): Cells {
    const counts = { number: 0, date: 0, text: 0, missing: 0 };
    const cells = texts.map((text) => this.notation.read(text));
    for (const code of codes) if (!isNaN(code)) counts[cells[code].kind]++;
    for (const kind of ['number', 'date', 'text', 'missing'] as const) this.#counts[kind] += counts[kind];
    const hasCodes = texts.some((text) => CODE.test(text));
    this.#hasCodes ||= hasCodes;
    if (hasCodes || counts.text || (counts.date && counts.number + packed.present))
      return { numbers: packed, codes: new Packed(codes), texts: JSON.stringify(texts) };

    // Dates and formatted numbers take far less room as numbers than as text.
    codes.forEach((code, row) => {
      if (isNaN(code) || isNaN(cells[code].value)) return;
      numbers[row] = cells[code].value;
      codes[row] = NaN;
    });
    const left = texts.map((text, code) => (isNaN(cells[code].value) ? text : ''));
    return {
      numbers: new Packed(numbers),
      areDates: counts.date > 0,
      ...(left.some(Boolean) && { codes: new Packed(codes), texts: JSON.stringify(left) }),
    };
  }

  shorten(block: number): void {
    this.#blocks[block].numbers.shorten();
  }

  /** A block's values: NaN where one is missing, and Infinity where a cell is not of the column's kind. */
  values(block: number, room?: Float64Array): Float64Array {
    const { kind } = this;
    const { numbers, areDates, codes, texts } = this.#blocks[block];
    const values = numbers.unpack(room);
    const isAsStored = kind === (areDates ? 'date' : 'number');
    if (isAsStored && !codes) return values;
    const rowCodes = codes?.unpack();
    const written = JSON.parse(texts ?? '[]') as string[];
    const known: number[] = [];
    for (let row = 0; row < values.length; row++) {
      const code = rowCodes?.[row] ?? NaN;
      const value = values[row];
      if (code === code) values[row] = known[code] ??= this.#valueOf(written[code], kind);
      else if (value === value && !isAsStored)
        values[row] = kind === 'category' ? this.#valueOf(spelled(value, areDates), kind) : Infinity;
    }
    return values;
  }

  #valueOf(text: string, kind: ColumnInfo['kind']): number {
    const { categories } = this;
    if (kind === 'category') {
      checkLimit(`categories in column ${this.label}`, categories.size, MOST_CATEGORIES);
      // Texts that look the same are one category.
      const plain = text.normalize().replace(/\s+/g, ' ');
      return NO_VALUE.test(text) ? NaN : getOrAdd(categories, plain, () => categories.size);
    }
    const cell = this.notation.read(text);
    return cell.kind === 'missing' ? NaN : cell.kind === kind && !cell.doubt ? cell.value : Infinity;
  }

  /** A cell's text, or for one that is stored as a number, its plainest spelling. */
  text(block: number, row: number): string {
    const { numbers, areDates, codes, texts } = this.#blocks[block];
    const code = codes?.unpack()[row] ?? NaN;
    return isNaN(code) ? spelled(numbers.unpack()[row], areDates) : (JSON.parse(texts!) as string[])[code];
  }

  /** Whether several cells of a block have this text. */
  repeats(text: string, block: number): boolean {
    const { codes, texts = '[]' } = this.#blocks[block];
    const code = (JSON.parse(texts) as string[]).indexOf(text);
    return !!codes && codes.unpack().filter((other) => other === code).length > 1;
  }

  /** A cell as a hit's row gives it. */
  cell(block: number, row: number): string | number | Date | null {
    const text = this.text(block, row);
    if (this.kind === 'category' || this.#hasCodes) return NO_VALUE.test(text) ? null : text;
    const { numbers, areDates } = this.#blocks[block];
    const stored = numbers.unpack()[row];
    const { kind, value } = isNaN(stored)
      ? this.notation.read(text)
      : { kind: areDates ? 'date' : 'number', value: stored };
    return kind === 'missing' ? null : isNaN(value) ? text : kind === 'date' ? new Date(value) : value;
  }
}

const spelled = (value: number, isDate?: boolean): string =>
  isNaN(value) ? '' : isDate ? new Date(value).toISOString().replace('T00:00:00.000Z', '') : `${value}`;
