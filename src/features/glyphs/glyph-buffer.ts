// Makes each instance's matrix from its `scale`, `rotation` and `direction`. The GPU, bounds and picking all read these.

import { mat3, quat } from 'gl-matrix';
import { anyOf } from '../../diagnostics/wording.js';
import { Data } from '../../values/data.js';
import type { Vector2 } from '../../values/parsers.js';
import {
  derivedBuffer,
  fieldReader,
  findField,
  plainStream,
  roleOf,
  type BufferField,
  type GeometryRecipe,
  type VertexBuffer,
} from '../geometry/index.js';
import { GLYPH_ATTRIBUTE } from './glsl/glyph-chunk.js';
import { GlyphSet } from './glyph-set.js';

/** The sizes that each field may have. */
const SIZES = { scale: [1, 2, 3], rotation: [1, 3, 4], direction: [2, 3] };

type FieldName = keyof typeof SIZES;
type GlyphFields = Partial<Record<FieldName, BufferField>>;

export const GLYPH_FIELDS = Object.keys(SIZES) as FieldName[];

const UP = [0, 1, 0];

/** Reads an instance's numbers into one array, which keeps `rest` where the field is shorter. */
function vectorReader(found: BufferField | undefined, rest: number[]): (instance: number) => Float64Array {
  const vector = Float64Array.from(rest);
  const [size, read] = found ? [found.field.size, fieldReader(found).read] : [0];
  return (instance) => {
    for (let i = 0; i < size; i++) vector[i] = read!(instance, i);
    return vector;
  };
}

/** Nine numbers for each instance, column by column. An instance with a missing number has no size. */
function matricesOf(fields: GlyphFields, count: number, [width, height]: Vector2): Float32Array {
  const scaleOf = vectorReader(fields.scale, [1, 1, 1]);
  const rotationOf = vectorReader(fields.rotation, [0, 0, 0, 1]);
  const directionOf = vectorReader(fields.direction, [0, 1, 0]);
  const [isEven, turns] = [fields.scale?.field.size === 1, fields.rotation?.field.size];
  const [turn, aim, unit, matrix] = [4, 4, 3, 9].map((length) => new Float64Array(length));
  const matrices = new Float32Array(9 * count);
  for (let instance = 0; instance < count; instance++) {
    const angles = rotationOf(instance);
    if (turns === 3) quat.fromEuler(turn, angles[0], angles[1], angles[2], 'xyz');
    else if (turns === 1) quat.fromEuler(turn, 0, 0, angles[0], 'xyz');
    else quat.normalize(turn, angles);
    const direction = directionOf(instance);
    const length = Math.sqrt(direction[0] ** 2 + direction[1] ** 2 + direction[2] ** 2);
    if (fields.direction && length) {
      for (let axis = 0; axis < 3; axis++) unit[axis] = direction[axis] / length;
      quat.multiply(turn, quat.rotationTo(aim, UP, unit), turn);
    }
    mat3.fromQuat(matrix, turn);
    const scale = scaleOf(instance);
    let sum = length;
    for (let i = 0; i < 9; i++) {
      const axis = (i / 3) | 0;
      matrix[i] *= (fields.scale ? scale[isEven ? 0 : axis] : length) * (axis === 1 ? height : width);
      sum += matrix[i];
    }
    if (isFinite(sum)) matrices.set(matrix, 9 * instance);
  }
  return matrices;
}

/** A position for each instance of a shape can only mean where the instance is. */
function positionsAsOffsets(buffer: VertexBuffer): VertexBuffer {
  const { layout, perInstance } = buffer;
  if (!perInstance || !findField([buffer], (name) => roleOf(name) === 'position')) return buffer;
  const fields = layout.fields.map((field) =>
    roleOf(field.name) === 'position' ? { ...field, name: 'offset' } : field,
  );
  return { ...buffer, layout: { ...layout, fields, key: `${layout.key} as offsets` } };
}

function usableFields(buffers: VertexBuffer[], unused: string[]): GlyphFields {
  const fields: GlyphFields = {};
  for (const name of GLYPH_FIELDS) {
    const found = findField(buffers, (other) => other === name);
    if (!found) continue;
    const sizes = anyOf(SIZES[name].map(String));
    if (found.buffer.perInstance && SIZES[name].includes(found.field.size)) fields[name] = found;
    else unused.push(`nothing reads its field "${name}". It needs ${sizes} numbers, and per="instance".`);
  }
  return fields;
}

/** The recipe with a matrix for each instance, if it needs them. Adds to `unused` a message for whatever it cannot use. */
export function withGlyphs(
  recipe: GeometryRecipe,
  size: Vector2 | undefined,
  unused: string[],
): GeometryRecipe {
  const offsetIn = (buffers: VertexBuffer[]): BufferField | undefined =>
    findField(buffers, (name) => roleOf(name) === 'offset');
  const hasOwnPlaces = offsetIn(recipe.buffers) || !(recipe.shape ?? recipe.vertices);
  const buffers = hasOwnPlaces ? recipe.buffers : recipe.buffers.map(positionsAsOffsets);
  const fields = usableFields(buffers, unused);
  const [first] = Object.values(fields);
  const from = first?.buffer ?? (size && buffers.find(({ perInstance }) => perInstance));
  if (!from) return findField(buffers, (name) => name === 'value') ? { ...recipe, buffers } : recipe;
  const offset = offsetIn(buffers);
  if (offset && !offset.buffer.perInstance) {
    unused.push('its instances cannot be scaled or turned, since its field "offset" is not per="instance".');
    return recipe;
  }
  // One `Data` through all changes keeps its GPU buffer.
  const data = new Data(new Float32Array());
  const derived = derivedBuffer(from, `glyphs ${size}`, () => {
    const { count } = fieldReader({ buffer: from, field: from.layout.fields[0] });
    const matrices = (data.array = matricesOf(fields, count, size ?? [1, 1]));
    data.invalidate();
    const streams = [
      { ...plainStream(GLYPH_ATTRIBUTE, data, 9), glyphs: new GlyphSet(matrices) },
      // Whatever treats instances apart looks for offsets.
      ...(offset ? [] : [plainStream('offset', new Data(new Float32Array(3 * count)), 3)]),
    ];
    return streams.map((stream) => ({ ...stream, perInstance: true }));
  });
  return { ...recipe, buffers: [...buffers, derived] };
}
