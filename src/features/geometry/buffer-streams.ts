import { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Stream } from '../../gpu/vertex-stream.js';
import { arrayType, type Data, type NumberArray } from '../../values/data.js';
import {
  bytesPerComponent,
  COMPONENT_ARRAYS,
  PADDING,
  type Field,
  type Layout,
} from '../../values/layout.js';
import { wholeCount } from './streams.js';

/** WebGL's largest vertex stride, in bytes. */
const LONGEST_STRIDE = 255;

const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

/** The layout with the alignment padding that WebGL needs, for numbers that we pack ourselves. */
function aligned({ key, fields }: Layout): Layout {
  let end = 0;
  const spaced = fields.map((field) => {
    const offset = roundUp(end, bytesPerComponent(field.type));
    end = offset + field.size * bytesPerComponent(field.type);
    return { ...field, offset };
  });
  return { key, fields: spaced, stride: roundUp(end, 4) };
}

function pack(numbers: NumberArray, { fields, stride }: Layout): Uint8Array {
  const numbersPerVertex = fields.reduce((sum, field) => sum + field.size, 0);
  const count = wholeCount('<gl-buffer>', numbers.length, numbersPerVertex, 'numbers');
  const bytes = new ArrayBuffer(count * stride);
  let first = 0;
  for (const { name, size, type, offset } of fields) {
    const out = new COMPONENT_ARRAYS[type](bytes);
    for (let vertex = 0; vertex < count && name !== PADDING; vertex++) {
      const at = (vertex * stride + offset) / out.BYTES_PER_ELEMENT;
      for (let i = 0; i < size; i++) {
        const value = (out[at + i] = numbers[vertex * numbersPerVertex + first + i]);
        if (type !== 'f32' && out[at + i] !== value) {
          throw new Diagnostic(
            'invalid-value',
            `<gl-buffer> gives ${name} the value ${value}; expected a whole number that fits ${type}.`,
          );
        }
      }
    }
    first += size;
  }
  return new Uint8Array(bytes);
}

/** Whether the data already has the bytes that the layout describes. */
export function isLaidOut({ array, isRawBytes }: Data, { fields }: Layout): boolean {
  const type = arrayType(array).replace('Clamped', '');
  const types = new Set(fields.map((field) => COMPONENT_ARRAYS[field.type].name));
  return isRawBytes || (types.size === 1 ? types.has(type) : type === 'Uint8Array');
}

function checkAlignment({ name, type, offset }: Field, stride: number): void {
  const bytes = bytesPerComponent(type);
  if (offset % bytes || stride % bytes) {
    throw new Diagnostic(
      'invalid-value',
      `in the layout of <gl-buffer>, ${name} must start at a multiple of ${bytes} bytes in every vertex. Pad with "_:1:u8".`,
    );
  }
}

/** One stream for each field of a `<gl-buffer>`. */
export function bufferStreams(source: Data, written: Layout, perInstance: boolean): Stream[] {
  const asIs = isLaidOut(source, written);
  const layout = asIs ? written : aligned(written);
  const { stride } = layout;
  if (stride > LONGEST_STRIDE) {
    throw new Diagnostic(
      'limit-exceeded',
      `a vertex of ${stride} bytes is past WebGL's limit of ${LONGEST_STRIDE}. Split the <gl-buffer>.`,
    );
  }
  const data = asIs ? source : source.derive(layout.key, (numbers) => pack(numbers, layout));
  const unitBytes = data.array.BYTES_PER_ELEMENT;
  const count = wholeCount(
    '<gl-buffer>',
    data.array.length,
    stride / unitBytes,
    unitBytes > 1 ? 'numbers' : 'bytes',
  );
  return layout.fields
    .filter((field) => field.name !== PADDING)
    .map((field) => {
      checkAlignment(field, stride);
      return { ...field, data, stride, count, perInstance };
    });
}
