import { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Stream } from '../../gpu/vertex-stream.js';
import { arrayType, type Data } from '../../values/data.js';
import { bytesPerComponent, COMPONENT_ARRAYS, type ComponentType } from '../../values/layout.js';

export function wholeCount(what: string, length: number, size: number, unit: string): number {
  if (length % size)
    throw new Diagnostic(
      'buffer-length',
      `${what} has ${length} ${unit}, which is not a multiple of ${size}.`,
    );
  return length / size;
}

/** A tightly packed stream of one attribute. */
export function plainStream(name: string, source: Data, size: number, type: ComponentType = 'f32'): Stream {
  const count = wholeCount(name, source.array.length, size, 'numbers');
  const needsFloats = type === 'f32' && arrayType(source.array) !== 'Float32Array';
  const data = needsFloats ? source.derive('f32', (array) => new Float32Array(array)) : source;
  const stride = size * bytesPerComponent(type);
  return { name, data, size, type, normalized: type !== 'f32', offset: 0, stride, count, perInstance: false };
}

/** Colours as numbers from 0 to 1, or as bytes. */
export function colorStream(name: string, data: Data, size: number): Stream {
  return plainStream(name, data, size, arrayType(data.array).startsWith('Uint8') ? 'u8' : 'f32');
}

/** The integer that a normalised field reads as 1. */
export const largestOf = (type: ComponentType): number =>
  2 ** (8 * bytesPerComponent(type) - Number(type.startsWith('i'))) - 1;

/** A stream's values as a shader sees them, tightly packed. May return the stream's own array. */
export function readFloats({
  data: { array },
  type,
  size,
  offset,
  stride,
  count,
  normalized,
}: Stream): Float32Array {
  if (type === 'f32' && stride === 4 * size && arrayType(array) === 'Float32Array')
    return array as Float32Array;
  const bytes = bytesPerComponent(type);
  const start = array.byteOffset;
  const source = new COMPONENT_ARRAYS[type](
    array.buffer.slice(start, start + array.byteLength) as ArrayBuffer,
  );
  const largest = normalized ? largestOf(type) : 1;
  const floats = new Float32Array(count * size);
  for (let vertex = 0; vertex < count; vertex++) {
    const at = (vertex * stride + offset) / bytes;
    for (let i = 0; i < size; i++) floats[vertex * size + i] = source[at + i] / largest;
  }
  return floats;
}
