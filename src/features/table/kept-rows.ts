import { quote } from '../../diagnostics/wording.js';
import type { Column } from './column.js';
import { invalid } from './faults.js';
import type { Table } from './table.js';

/** The largest 32-bit float. */
const LARGEST = 3.4028234e38;

/** The rows of one block that have a value in each of some columns. */
export interface KeptRows {
  /** For each of the columns, its values in those rows. */
  values: Float64Array[];
  /** The index of each in the block. Left out if every row is kept. */
  rows?: number[];
  /** The first cell that had no value. */
  gap?: string;
  /** How many rows lack a value in these columns. */
  gaps: number;
}

/** Calls `visit` with each row of a block that is not among `rows`, and how many of those come before it. */
export function forEachLeftOut(
  table: Table,
  block: number,
  rows: number[] | undefined,
  visit: (row: number, kept: number) => void,
): void {
  const count = rows ? Math.min(table.capacity, table.rowCount - block * table.capacity) : 0;
  for (let row = 0, kept = 0; row < count; row++)
    if (rows![kept] === row) kept++;
    else visit(row, kept);
}

function areAllSound(values: Float64Array): boolean {
  for (let row = 0; row < values.length; row++) if (!(Math.abs(values[row]) <= LARGEST)) return false;
  return true;
}

/**
 * Throws if a row that would be kept has a cell that cannot be read. `leftOut` marks further rows of the table to leave
 * out, and `rooms` are arrays to use again.
 */
export function keptRows(
  table: Table,
  block: number,
  columns: Column[],
  leftOut?: Uint8Array,
  rooms: Float64Array[] = [],
): KeptRows {
  const values = columns.map((column, i) => column.values(block, rooms[i]));
  const marks = leftOut?.subarray(block * table.capacity, (block + 1) * table.capacity);
  if (!marks?.includes(1) && values.every(areAllSound)) return { values, gaps: 0 };
  const rows: number[] = [];
  let gap: string | undefined;
  let gaps = 0;
  for (let row = 0; row < values[0].length; row++) {
    const missing = values.findIndex((own) => isNaN(own[row]));
    if (missing >= 0) {
      gap ??= `${table.placeOf(block, row)}, in column ${columns[missing].label}`;
      gaps++;
      continue;
    }
    const wrong = columns[values.findIndex((own) => Math.abs(own[row]) > LARGEST)];
    if (wrong) {
      const text = wrong.text(block, row);
      const { doubt = `where a ${wrong.kind} is needed` } = table.notation.read(text);
      throw invalid(`${table.placeOf(block, row)} has ${quote(text)} in column ${wrong.label}, ${doubt}`);
    }
    if (marks?.[row]) continue;
    for (const own of values) own[rows.length] = own[row];
    rows.push(row);
  }
  return { values: values.map((own) => own.subarray(0, rows.length)), rows, gap, gaps };
}
