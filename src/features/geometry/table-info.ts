import type { Stream } from '../../gpu/vertex-stream.js';
import type { Data } from '../../values/data.js';
import type { Layout } from '../../values/layout.js';
import type { Vector3 } from '../../values/parsers.js';
import type { Bounds } from './geometry.js';

/** A column of a table, as it fills one component of a layout's field. */
export interface ColumnInfo {
  /** As the header writes it, or "" in a table without one. */
  readonly name: string;
  /** A date's number is milliseconds since 1970, in UTC. A category's is its index in `categories`. */
  readonly kind: 'number' | 'category' | 'date';
  /** The column's distinct texts, in order of first appearance. */
  readonly categories?: readonly string[];
  /** The range of the rows that are drawn, in the data's own units and in 64 bits. */
  readonly min: number;
  readonly max: number;
  /**
   * The data's value is the vertex attribute's value plus this. It is 0 unless 32 bits cannot tell the values of a
   * field named `value` apart, as with timestamps. It is always 0 for a position or an offset: those keep the data's
   * own units in the mesh's space and in its bounds, and are recentred like any far geometry.
   */
  readonly origin: number;
}

/** A row by column name, with the columns that are not drawn too. A missing value is `null`. */
export type TableRow = Record<string, unknown>;

/** What a `<gl-buffer>` knows of the table that filled it. A new table, layout or `columns` gives a new object. */
export interface TableInfo {
  /** The column for each component of the layout's field of this name, or undefined if it has no such field. */
  columnsOf(field: string): ColumnInfo[] | undefined;
  /** The layout that was filled: the buffer's, or the one that its columns imply if it has none. */
  readonly layout: Layout;
  /** A tightly packed stream for each field. `layout` may rename fields, or turn them to padding. */
  toStreams(data: Data, layout: Layout, perInstance: boolean): TableStream[];
}

/** A buffer's numbers. For a table the array is empty, and the numbers are in the table's streams. */
export type BufferContent = Data & { readonly table?: TableInfo };

/** A stream from a table comes with what would take a long task, or the table itself, to work out. */
export interface TableStream extends Stream {
  rowAt?(entry: number): TableRow;
  /** Of all the points, for a position or an offset. */
  bounds?: Bounds;
  /** For points that are far from the origin: the same points, measured from a place among them. */
  near?: { origin: Vector3; stream: TableStream };
}
