// Finds the numbers that a mesh is coloured by, and makes a stream of them.

import type { Stream } from '../../gpu/vertex-stream.js';
import { Data } from '../../values/data.js';
import { bytesPerComponent } from '../../values/layout.js';
import {
  derivedBuffer,
  fieldReader,
  findField,
  plainStream,
  roleOf,
  type BufferField,
  type ColumnInfo,
  type Geometry,
  type GeometryRecipe,
  type TableInfo,
  type VertexBuffer,
} from '../geometry/index.js';
import { VALUE_ATTRIBUTE } from './glsl/mapping-chunk.js';

/** What a stream of values holds. With no finite value, `min` exceeds `max`. */
export interface Values extends Omit<ColumnInfo, 'name'> {
  readonly name?: string;
  /** Whether each primitive has one value all over. */
  readonly isConstant: boolean;
}

type ValueStream = Stream & { values?: Values };

/** One component of a field, or else the length of the whole field. */
interface Source extends BufferField {
  component?: number;
}

/** Values that are this many times their spread from 0 are measured from their least, since 32 bits would band them. */
const FAR_RATIO = 2 ** 8;

export const valuesOf = ({ streams }: Geometry): Values | undefined =>
  (streams as readonly ValueStream[]).find((stream) => stream.values)?.values;

function verticesAsBuffer({ vertices: data, vertexSize }: GeometryRecipe): VertexBuffer[] {
  if (!data) return [];
  const size = vertexSize ?? data.tupleSize ?? 3;
  const field = { name: 'vertices', size, type: 'f32', normalized: false, offset: 0 } as const;
  const layout = { key: '', fields: [field], stride: 4 * size };
  return [{ data, layout, perInstance: false, toStreams: () => [plainStream(field.name, data, size)] }];
}

/** What a colour map shows of a mesh without a `value`: the length of its vectors, or else its heights. */
function standIn(recipe: GeometryRecipe): Source | undefined {
  const buffers = [...verticesAsBuffer(recipe), ...recipe.buffers];
  const placed =
    findField(buffers, (name) => roleOf(name) === 'offset') ??
    findField(buffers, (name) => roleOf(name) === 'position');
  return (
    findField(buffers, (name) => name === 'direction') ??
    (placed && placed.field.size > 1 ? { ...placed, component: 1 } : undefined)
  );
}

function rangeOf(count: number, valueAt: (entry: number) => number): { min: number; max: number } {
  let [min, max] = [Infinity, -Infinity];
  for (let entry = 0; entry < count; entry++) {
    const value = valueAt(entry);
    if (value < min && value > -Infinity) min = value;
    if (value > max && value < Infinity) max = value;
  }
  return { min, max };
}

function valueStream(source: Source, table: TableInfo | undefined, isConstant: boolean): ValueStream {
  const { buffer, field, component } = source;
  const { count, isWide, read } = fieldReader(source);
  const valueAt = (entry: number): number => {
    if (component !== undefined) return read(entry, component);
    let sum = 0;
    for (let axis = 0; axis < field.size; axis++) sum += read(entry, axis) ** 2;
    return Math.sqrt(sum);
  };
  const column = table?.columnsOf(field.name)?.[component!];
  const { min, max } = column ?? rangeOf(count, valueAt);
  const values: Values = { kind: 'number', origin: 0, ...column, min, max, isConstant };
  const { data, layout, perInstance } = buffer;
  const isFar = isWide && !values.origin && Math.abs(min) > FAR_RATIO * (max - min) && min < max;
  if (component !== undefined && !isFar) {
    const own = buffer.toStreams(data, layout, perInstance).findLast(({ name }) => name === field.name)!;
    const offset = own.offset + component * bytesPerComponent(own.type);
    return { ...own, name: VALUE_ATTRIBUTE, size: 1, offset, values };
  }
  const origin = isFar ? min : 0;
  const floats = new Float32Array(count).map((_, entry) => valueAt(entry) - origin);
  return { ...plainStream(VALUE_ATTRIBUTE, new Data(floats), 1), perInstance, values: { ...values, origin } };
}

/**
 * The buffer that feeds a recipe's colour map. Without `color-map`, only a `value` is mapped, and only if the mesh has
 * no vertex colours. Adds to `unused` a message for whatever it cannot use.
 */
export function valueBuffer(
  recipe: GeometryRecipe,
  hasMap: boolean,
  tableOf: (buffer: VertexBuffer) => TableInfo | undefined,
  unused: string[],
): VertexBuffer | undefined {
  const { buffers, colors, faceColors, mode } = recipe;
  const value = findField(buffers, (name) => name === 'value');
  if (value && value.field.size > 1)
    return void unused.push('nothing reads its field "value". A colour map needs one number: value:1.');
  if (value && !hasMap && (colors ?? faceColors ?? findField(buffers, (name) => roleOf(name) === 'color')))
    return void unused.push('nothing reads its field "value", since it has colours and no color-map.');
  const source = value ? { ...value, component: 0 } : hasMap ? standIn(recipe) : undefined;
  if (!source) {
    if (hasMap && recipe.shape && recipe.shape !== 'surface' && !buffers.length)
      unused.push('color-map has no values to show. Give it a <gl-buffer> with a field named "value".');
    return undefined;
  }
  const { buffer, field } = source;
  const table = tableOf(buffer);
  return derivedBuffer(buffer, `values of ${field.name}`, () => [
    valueStream(source, table, buffer.perInstance || mode === 'points'),
  ]);
}
