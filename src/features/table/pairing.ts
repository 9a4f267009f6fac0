// A mesh pairs the entries of its buffers in order, which is right only if their tables have skipped the same rows.

import { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Data } from '../../values/data.js';
import { PADDING, type Layout } from '../../values/layout.js';
import type { VertexBuffer } from '../geometry/index.js';
import { counted } from './faults.js';

/** How a buffer's entries relate to the rows of its table. */
export interface RowUse {
  rowCount: number;
  keptCount: number;
  /** Hashes from `Skips`. */
  leftOut: number;
  emptyRows: number;
}

export const rowUses = new WeakMap<Data, RowUse>();

const firstField = ({ fields }: Layout): string | undefined =>
  fields.find(({ name }) => name !== PADDING)?.name;

function mismatch(own: RowUse, other: RowUse): string | undefined {
  if (own.keptCount !== other.keptCount && own.rowCount !== other.rowCount)
    return `of ${counted(own.rowCount, 'row')} and of ${other.rowCount}. They must be equal, and an empty row does not count: write NA for a missing value`;
  if (own.leftOut !== other.leftOut || own.keptCount !== other.keptCount)
    return 'that leave out different rows for missing values. Put both buffers in one mesh, or fill in the values';
  if (own.emptyRows && other.emptyRows && own.emptyRows !== other.emptyRows)
    return 'with empty rows in different places. Remove those, or write NA for a missing value';
  return undefined;
}

/** Throws if the table of one of a mesh's `buffers` would give its values to the wrong rows of another's. */
export function checkPairing(own: Omit<VertexBuffer, 'toStreams'>, buffers: readonly VertexBuffer[]): void {
  const field = firstField(own.layout);
  for (const { data, layout, perInstance } of buffers) {
    const [use, otherField] = [rowUses.get(data), firstField(layout)];
    const cause =
      use && field && otherField && perInstance === own.perInstance && mismatch(rowUses.get(own.data)!, use);
    if (cause) throw new Diagnostic('buffer-length', `${field} and ${otherField} come from tables ${cause}.`);
  }
}
