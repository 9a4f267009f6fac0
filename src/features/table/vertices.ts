// Turns the chosen columns of a table into vertex streams.

import { bytesPerComponent, COMPONENT_ARRAYS, PADDING, type Field } from '../../values/layout.js';
import { Data, type NumberArray } from '../../values/data.js';
import type { Vector3 } from '../../values/parsers.js';
import {
  FAR_RATIO,
  farOrigin,
  isFarForItsSpan,
  movedBy,
  roleOf,
  type Bounds,
  type BufferContent,
  type ColumnInfo,
  type GeometryRecipe,
  type TableRow,
  type TableStream,
} from '../geometry/index.js';
import type { Choice } from './choose-columns.js';
import type { Column } from './column.js';
import { counted, invalid } from './faults.js';
import { forEachLeftOut, keptRows } from './kept-rows.js';
import { checkPairing, rowUses } from './pairing.js';
import { Skips } from './skips.js';
import type { Table } from './table.js';

/** Work that yields now and then, for a caller that does it in slices. */
export type Steps<Result> = Generator<void, Result>;

export interface Vertices {
  content: BufferContent;
  /** Which rows were left out, if any were. */
  note?: string;
}

const POINTS_IN_A_SLICE = 1 << 16;

/** One field's values for every row that is kept. Each field has an array of its own, which picking reads as it is. */
class FieldValues {
  readonly min: number[];
  readonly max: number[];
  array: NumberArray;

  constructor(
    readonly field: Field,
    readonly columns: Column[],
    rowCount: number,
    /** What is subtracted from each component. */
    readonly origin: readonly number[] = [],
  ) {
    this.array = new COMPONENT_ARRAYS[field.type](rowCount * field.size);
    this.min = columns.map(() => Infinity);
    this.max = columns.map(() => -Infinity);
  }

  /** Writes one component of some rows. Returns the index of the first value that the field's type cannot hold, or -1. */
  write(component: number, values: Float64Array, firstRow: number): number {
    const { array } = this;
    const { size, type } = this.field;
    const origin = this.origin[component] ?? 0;
    const start = firstRow * size + component;
    let min = this.min[component];
    let max = this.max[component];
    for (let row = 0; row < values.length; row++) {
      const value = values[row];
      if (value < min) min = value;
      if (value > max) max = value;
      array[start + row * size] = value - origin;
    }
    this.min[component] = min;
    this.max[component] = max;
    return type === 'f32' ? -1 : values.findIndex((value, row) => value !== array[start + row * size]);
  }

  get isPlace(): boolean {
    const { name, size, type } = this.field;
    return type === 'f32' && size < 4 && (roleOf(name) === 'position' || roleOf(name) === 'offset');
  }

  /** What to measure from, if 32 bits cannot tell the values apart. */
  get neededOrigin(): readonly number[] | undefined {
    const [min, max] = [this.min, this.max].map((values) => triple((axis) => values[axis] ?? 0));
    const ranges = triple((axis) => max[axis] - min[axis]);
    if (!this.isPlace) {
      const isValue = this.field.name === 'value' && this.field.type === 'f32';
      return isValue && ranges[0] && Math.abs(min[0]) > FAR_RATIO * ranges[0] ? [min[0]] : undefined;
    }
    const center = triple((axis) => min[axis] + ranges[axis] / 2);
    const bounds = { min, max, center, radius: Math.hypot(...ranges) / 2 };
    // The points may be drawn as they are, or between axes that stretch each coordinate by itself.
    const far = farOrigin(center, bounds.radius || 1);
    const isFar = (axis: number): boolean => !!far?.[axis] || isFarForItsSpan(bounds, axis);
    const isNeeded = far ?? ranges.some((range, axis) => range && isFar(axis));
    return isNeeded ? triple((axis) => (isFar(axis) ? center[axis] : 0)) : undefined;
  }

  /** The bounds of the stored points. A scene would measure them in one long task. */
  *measure(): Steps<Bounds> {
    const { array, origin } = this;
    const { size } = this.field;
    const corner = (values: number[]): Vector3 =>
      triple((axis) => Math.fround((values[axis] ?? 0) - (origin[axis] ?? 0)));
    const [min, max] = [corner(this.min), corner(this.max)];
    const center = triple((axis) => (min[axis] + max[axis]) / 2);
    let farthest = 0;
    for (let start = 0; start < array.length; start += size * POINTS_IN_A_SLICE) {
      farthest = Math.max(
        farthest,
        farthestSquared(array.subarray(start, start + size * POINTS_IN_A_SLICE), size, center),
      );
      yield;
    }
    return { min, max, center, radius: Math.sqrt(farthest) };
  }
}

const triple = (make: (axis: number) => number): Vector3 => [make(0), make(1), make(2)];

function farthestSquared(points: NumberArray, size: number, center: Vector3): number {
  const [x, y, z] = center;
  let farthest = 0;
  for (let at = 0; at < points.length; at += size) {
    const [dx, dy, dz] = [
      points[at] - x,
      size > 1 ? points[at + 1] - y : 0,
      size > 2 ? points[at + 2] - z : 0,
    ];
    const squared = dx * dx + dy * dy + dz * dz;
    if (squared > farthest) farthest = squared;
  }
  return farthest;
}

interface Filled {
  /** How many rows were kept before each block, and in all. */
  starts: number[];
  skips: Skips;
  /** The first cell that had no value, and how many rows had such a cell. */
  gap?: string;
  gaps: number;
}

/** Fills fields with the rows that have a value in each of `columns`, and are not marked in `leftOut`. */
function* fill(table: Table, columns: Column[], fields: FieldValues[], leftOut?: Uint8Array): Steps<Filled> {
  const starts = [0];
  const filled: Filled = { starts, skips: new Skips(), gaps: 0 };
  const rooms = columns.map(() => new Float64Array(table.capacity));
  for (let block = 0; block < table.blockCount; block++) {
    const { values, rows, gap, gaps } = keptRows(table, block, columns, leftOut, rooms);
    filled.gap ??= gap;
    filled.gaps += gaps;
    forEachLeftOut(table, block, rows, (_, kept) => filled.skips.add(starts[block] + kept));
    for (const own of fields)
      own.columns.forEach((column, component) => {
        const written = values[columns.indexOf(column)];
        const wrong = own.write(component, written, starts[block]);
        if (wrong < 0) return;
        const place = table.placeOf(block, rows?.[wrong] ?? wrong);
        throw invalid(
          `${place} has ${written[wrong]} in column ${column.label}; expected a whole number that fits ${own.field.type}`,
        );
      });
    starts.push(starts[block] + values[0].length);
    yield;
  }
  for (const own of fields) {
    const length = starts.at(-1)! * own.field.size;
    // A view would keep the room of the rows that were left out.
    own.array =
      8 * length < 7 * own.array.length ? own.array.slice(0, length) : own.array.subarray(0, length);
  }
  return filled;
}

/** Finds the row of a vertex by reading its block again, which costs no memory. */
const rowFinder =
  (table: Table, columns: Column[], starts: number[], leftOut?: Uint8Array) =>
  (vertex: number): TableRow => {
    const block = starts.findLastIndex((start) => start <= vertex);
    const row = vertex - starts[block];
    return table.rowAt(block, keptRows(table, block, columns, leftOut).rows?.[row] ?? row);
  };

const describe = ({ columns, min, max }: FieldValues, origin: readonly number[]): ColumnInfo[] =>
  columns.map(({ name, kind, categories }, i) => ({
    name,
    kind,
    ...(kind === 'category' && { categories: [...categories.keys()] }),
    min: min[i],
    max: max[i],
    origin: origin[i] ?? 0,
  }));

function contentOf(
  layout: Choice['layout'],
  streams: (TableStream | undefined)[],
  infos: Map<string, ColumnInfo[]>,
): BufferContent {
  // The streams hold the numbers, so this `Data` is only their identity.
  return Object.assign(new Data(new Uint8Array(0)), {
    isRawBytes: true,
    table: {
      layout,
      columnsOf: (name: string) => infos.get(name),
      toStreams(data: Data, layout: Choice['layout'], perInstance: boolean, recipe?: GeometryRecipe) {
        checkPairing({ data, layout, perInstance }, recipe?.buffers ?? []);
        const { fields } = layout;
        return streams.flatMap((stream, i) =>
          stream && fields[i].name !== PADDING ? { ...stream, name: fields[i].name, perInstance } : [],
        );
      },
    },
  });
}

/** `leftOut` marks the rows that the mesh's other tables have no value for. */
export function* verticesOf(table: Table, { layout, picks }: Choice, leftOut?: Uint8Array): Steps<Vertices> {
  const columns = [...new Set(picks.flat())];
  const fields = layout.fields.map((field, i) =>
    picks[i].length ? new FieldValues(field, picks[i], table.rowCount) : undefined,
  );
  const { starts, skips, gap, gaps } = yield* fill(
    table,
    columns,
    fields.filter((own) => !!own),
    leftOut,
  );
  const count = starts.at(-1)!;
  if (!count)
    throw invalid(`every row has a missing value, ${gap ? `as on ${gap}` : 'in another buffer of its mesh'}`);

  const rowAt = rowFinder(table, columns, starts, leftOut);
  const streams: (TableStream | undefined)[] = [];
  const infos = new Map<string, ColumnInfo[]>();
  for (const [i, own] of fields.entries()) {
    if (!own) continue;
    const { field, isPlace, neededOrigin } = own;
    const stride = field.size * bytesPerComponent(field.type);
    const streamOf = ({ array }: FieldValues, bounds?: Bounds): TableStream => ({
      ...field,
      data: new Data(array),
      offset: 0,
      stride,
      count,
      perInstance: false,
      rowAt,
      bounds,
    });
    const near = neededOrigin && new FieldValues(field, own.columns, count, neededOrigin);
    if (near) yield* fill(table, columns, [near], leftOut);
    const bounds = isPlace ? yield* (near ?? own).measure() : undefined;
    if (near && bounds) {
      const origin = triple((axis) => neededOrigin[axis] ?? 0);
      const [min, max, center] = [bounds.min, bounds.max, bounds.center].map((point) =>
        movedBy(origin, point),
      );
      streams[i] = {
        ...streamOf(own, { ...bounds, min, max, center }),
        near: { origin, stream: streamOf(near, bounds) },
      };
    } else streams[i] = streamOf(near ?? own, bounds);
    infos.set(field.name, describe(own, (!isPlace && neededOrigin) || []));
  }
  const { rowCount } = table;
  const content = contentOf(layout, streams, infos);
  rowUses.set(content, {
    rowCount,
    keptCount: count,
    leftOut: skips.hash(count),
    emptyRows: table.emptyRows.hash(rowCount),
  });
  return {
    content,
    note: gap && `${counted(gaps, 'row')} of ${rowCount} left out for a missing value, first on ${gap}.`,
  };
}
