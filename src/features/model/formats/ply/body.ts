import { checkLimit, LIMITS } from '../../../../diagnostics/limits.js';
import { quote } from '../../../../diagnostics/wording.js';
import type { FarPositions } from '../plain/far-positions.js';
import { floatList, integerList, type List } from '../plain/lists.js';
import { Scanner } from '../plain/scanner.js';
import { invalidModel, type Reading } from '../reading.js';
import type { Header, NumberType, PlyElement, Property } from './header.js';

/** The numbers after the header, one by one. */
export interface Source {
  at: number;
  next(type: NumberType): number;
}

class TextSource extends Scanner implements Source {
  next(): number {
    this.findWord();
    return this.number();
  }
}

class BinarySource implements Source {
  constructor(
    private readonly view: DataView,
    public at: number,
    private readonly isLittle: boolean,
  ) {}

  next({ kind, bytes }: NumberType): number {
    const { view, at, isLittle } = this;
    this.at += bytes;
    if (this.at > view.byteLength)
      throw invalidModel('it is cut short, and ends before all that its header counts');
    if (kind === 'float') return bytes === 4 ? view.getFloat32(at, isLittle) : view.getFloat64(at, isLittle);
    const isSigned = kind === 'int';
    if (bytes === 1) return isSigned ? view.getInt8(at) : view.getUint8(at);
    if (bytes === 4) return isSigned ? view.getInt32(at, isLittle) : view.getUint32(at, isLittle);
    if (bytes === 2) return isSigned ? view.getInt16(at, isLittle) : view.getUint16(at, isLittle);
    return Number(isSigned ? view.getBigInt64(at, isLittle) : view.getBigUint64(at, isLittle));
  }
}

export function sourceOf(bytes: Uint8Array, { format, end }: Header): Source {
  if (format === 'ascii') return new TextSource(bytes, end);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return new BinarySource(view, end, format === 'binary_little_endian');
}

/** Where one property's numbers go. */
interface Column {
  type: NumberType;
  lengthType: NumberType | undefined;
  isIndex: boolean;
  /** For a scalar property: the output array, where `place` is its offset in each tuple. */
  tuples: Float32Array | undefined;
  place: number;
  tupleSize: number;
  /** For a coordinate of a position. */
  far: FarPositions | undefined;
  /** For a list, or an index. */
  items: List<Float32Array | Int32Array> | undefined;
  sizes: List<Int32Array> | undefined;
}

export interface Lists<Items extends Float32Array | Int32Array> {
  items: List<Items>;
  sizes: List<Int32Array>;
}

const BYTES_BETWEEN_PAUSES = 1 << 18;

/** The rows of one PLY element. Ask for the wanted properties first; `read` then fills the arrays returned. */
export class Table {
  readonly #columns: Column[];

  constructor(readonly element: PlyElement) {
    this.#columns = element.properties.map(({ type, lengthType }) => ({
      type,
      lengthType,
      isIndex: false,
      tuples: undefined,
      place: 0,
      tupleSize: 0,
      far: undefined,
      items: undefined,
      sizes: undefined,
    }));
  }

  #find(name: string, isList: boolean): Column | undefined {
    const matches = (property: Property): boolean =>
      property.name === name && !!property.lengthType === isList;
    return this.#columns[this.element.properties.findIndex(matches)];
  }

  /** A tuple for each row, from the first of the spellings, such as "u v", whose properties are all there. */
  tuples(...spellings: string[]): { values: Float32Array; type: NumberType } | undefined {
    for (const spelling of spellings) {
      const columns = spelling.split(' ').map((name) => this.#find(name, false));
      if (!columns.every((column) => !!column)) continue;
      const tupleSize = columns.length;
      checkLimit('numbers', this.element.count * tupleSize, LIMITS.numbers);
      const values = new Float32Array(this.element.count * tupleSize);
      columns.forEach((column, place) => Object.assign(column, { tuples: values, place, tupleSize }));
      return { values, type: columns[0].type };
    }
    return undefined;
  }

  /** x y z for each row. */
  positions(far: FarPositions): Float32Array | undefined {
    const values = this.tuples('x y z')?.values;
    for (const column of this.#columns) if (values && column.tuples === values) column.far = far;
    return values;
  }

  #lists<Items extends Float32Array | Int32Array>(
    names: string[],
    items: List<Items>,
    isIndex: boolean,
  ): Lists<Items> | undefined {
    const column = names.map((name) => this.#find(name, true)).find(Boolean);
    return column && Object.assign(column, { items, sizes: integerList(), isIndex });
  }

  floatLists(name: string): Lists<Float32Array> | undefined {
    return this.#lists([name], floatList(), false);
  }

  /** Lists of vertex indices, kept as integers since a 32-bit float cannot hold large ones exactly. */
  indexLists(...names: string[]): Lists<Int32Array> | undefined {
    return this.#lists(names, integerList(), true);
  }

  /** The named properties of each row in turn, as vertex indices. */
  indices(...names: string[]): List<Int32Array> | undefined {
    const columns = names.map((name) => this.#find(name, false));
    if (!columns.every((column) => !!column)) return undefined;
    const items = integerList();
    for (const column of columns) Object.assign(column, { items, isIndex: true });
    return items;
  }

  async read(source: Source, reading: Reading): Promise<void> {
    for (let row = 0; row < this.element.count;) {
      row = this.#readFrom(row, source);
      await reading.pause();
    }
  }

  /** Reads rows until a pause is due, and returns the index of the next row. */
  #readFrom(first: number, source: Source): number {
    const columns = this.#columns;
    const { count } = this.element;
    const end = source.at + BYTES_BETWEEN_PAUSES;
    let row = first;
    for (; row < count && source.at < end; row++) {
      for (let i = 0; i < columns.length; i++) {
        const { type, lengthType, tuples, tupleSize, place, far, items, sizes, isIndex } = columns[i];
        if (tuples) {
          const at = row * tupleSize + place;
          const value = source.next(type);
          tuples[at] = far ? far.note(at, value) : value;
          continue;
        }
        const length = lengthType ? source.next(lengthType) : 1;
        if (length >>> 0 !== length) throw this.#notWhole(row, length, 'the length of a list');
        sizes?.add(length);
        for (let item = 0; item < length; item++) {
          const value = source.next(type);
          if (isIndex && (value | 0) !== value) throw this.#notWhole(row, value, 'a vertex number');
          items?.add(value);
        }
      }
    }
    return row;
  }

  #notWhole(row: number, value: number, what: string): Error {
    return invalidModel(`its ${quote(this.element.name)} number ${row + 1} has ${value} as ${what}`);
  }
}
