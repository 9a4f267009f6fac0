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
}

function areAllSound(values: Float64Array): boolean {
  for (let row = 0; row < values.length; row++) if (!(Math.abs(values[row]) <= LARGEST)) return false;
  return true;
}

/** Throws if a row that would be kept has a cell that cannot be read. `rooms` are arrays to use again. */
export function keptRows(
  table: Table,
  block: number,
  columns: Column[],
  rooms: Float64Array[] = [],
): KeptRows {
  const values = columns.map((column, i) => column.values(block, rooms[i]));
  if (values.every(areAllSound)) return { values };
  const rows: number[] = [];
  let gap: string | undefined;
  for (let row = 0; row < values[0].length; row++) {
    const missing = values.findIndex((own) => isNaN(own[row]));
    if (missing >= 0) {
      gap ??= `${table.placeOf(block, row)}, in column ${columns[missing].label}`;
      continue;
    }
    const wrong = columns[values.findIndex((own) => Math.abs(own[row]) > LARGEST)];
    if (wrong) {
      const text = wrong.text(block, row);
      const { doubt = `where a ${wrong.kind} is needed` } = table.notation.read(text);
      throw invalid(`${table.placeOf(block, row)} has ${quote(text)} in column ${wrong.label}, ${doubt}`);
    }
    for (const own of values) own[rows.length] = own[row];
    rows.push(row);
  }
  return { values: values.map((own) => own.subarray(0, rows.length)), rows, gap };
}
