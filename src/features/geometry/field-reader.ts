import { arrayType, type NumberArray } from '../../values/data.js';
import { bytesPerComponent, COMPONENT_ARRAYS, type Field } from '../../values/layout.js';
import type { VertexBuffer } from './assemble.js';
import { isLaidOut } from './buffer-streams.js';
import { largestOf } from './streams.js';
import type { BufferContent, TableStream } from './table-info.js';

/** A field of one of a recipe's buffers. */
export interface BufferField {
  buffer: VertexBuffer;
  field: Field;
}

/** A field's numbers as the page gave them, with any digits that a stream of 32-bit floats has lost. */
export interface FieldReader {
  count: number;
  /** Whether the page's numbers can have such digits. */
  isWide: boolean;
  read(entry: number, component: number): number;
}

/** The last field whose name passes, since a later buffer takes the place of an earlier one. */
export function findField(
  buffers: readonly VertexBuffer[],
  matches: (name: string) => boolean,
): BufferField | undefined {
  return buffers
    .flatMap((buffer) => buffer.layout.fields.map((field) => ({ buffer, field })))
    .findLast(({ field }) => matches(field.name));
}

/** A table has a stream for each field, and one more for far points that keeps their digits. */
function tableReader(streams: TableStream[], field: Field): FieldReader {
  const stream = streams.find(({ name }) => name === field.name) ?? streams[0];
  const { count, near, size, type, normalized } = stream;
  const { array } = (near?.stream ?? stream).data;
  const largest = normalized ? largestOf(type) : 1;
  return {
    count,
    isWide: !!near,
    read: (entry, component) => array[entry * size + component] / largest + (near?.origin[component] ?? 0),
  };
}

/** Reads in place, where `readFloats` would copy. */
export function fieldReader({ buffer: { data, layout }, field }: BufferField): FieldReader {
  const { table } = data as BufferContent;
  if (table) return tableReader(table.toStreams(data, layout, false), field);
  const { type, normalized } = field;
  const bytes = bytesPerComponent(type);
  const sizeOf = (fields: Field[]): number => fields.reduce((sum, { size }) => sum + size, 0);
  let numbers: NumberArray = data.array;
  let first = sizeOf(layout.fields.slice(0, layout.fields.indexOf(field)));
  let step = sizeOf(layout.fields);
  if (isLaidOut(data, layout)) {
    const { buffer, byteOffset, byteLength } = numbers;
    const [aligned, start] =
      byteOffset % bytes ? [buffer.slice(byteOffset, byteOffset + byteLength), 0] : [buffer, byteOffset];
    numbers = new COMPONENT_ARRAYS[type](aligned as ArrayBuffer, start, Math.floor(byteLength / bytes));
    [first, step] = [field.offset / bytes, layout.stride / bytes];
  }
  const largest = normalized ? largestOf(type) : 1;
  return {
    count: Math.floor(numbers.length / step),
    isWide: /64|nt32/.test(arrayType(numbers)),
    read: (entry, component) => numbers[entry * step + first + component] / largest,
  };
}
