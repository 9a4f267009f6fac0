import type { Stream } from '../../../../gpu/vertex-stream.js';
import { Chunk } from '../../../../kernel/chunk.js';
import { getOrAdd } from '../../../../support/collections.js';
import { Data, type NumberArray } from '../../../../values/data.js';
import { bytesPerComponent, COMPONENT_ARRAYS, type ComponentType } from '../../../../values/layout.js';
import { readFloats } from '../../../geometry/index.js';
import { inSteps } from '../reading.js';
import type { Bytes } from './container.js';
import type { Entry } from './entry.js';
import type { GltfFile } from './file.js';

const REPACKING = new Chunk('sparse glTF', () => import('./repacking.js'));

export const COMPONENT_TYPES = new Map<number, ComponentType>([
  [5120, 'i8'],
  [5121, 'u8'],
  [5122, 'i16'],
  [5123, 'u16'],
  [5125, 'u32'],
  [5126, 'f32'],
]);
const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const LONGEST_STRIDE = 252;

export type ElementType = keyof typeof SIZES;
export type Format = Pick<Stream, 'type' | 'size' | 'normalized'>;

const elementBytes = ({ type, size }: Format): number => size * bytesPerComponent(type);

export function formatOf(accessor: Entry, elementTypes: readonly ElementType[]): Format {
  const type = accessor.lookUp('componentType', COMPONENT_TYPES);
  const size = SIZES[accessor.oneOf('type', elementTypes)];
  return { type, size, normalized: accessor.flag('normalized') && type !== 'f32' };
}

/** A view of the bytes, or a copy where they do not start at a multiple of the type's size. */
export function typed(bytes: Bytes, type: ComponentType): NumberArray {
  const unit = bytesPerComponent(type);
  const { buffer, byteOffset, length } = bytes.byteOffset % unit ? bytes.slice() : bytes;
  return new COMPONENT_ARRAYS[type](buffer, byteOffset, length / unit);
}

/** A tightly packed stream. */
export function tightStream(bytes: Bytes, format: Format): Stream {
  const stride = elementBytes(format);
  const data = new Data(typed(bytes, format.type));
  return { ...format, name: '', data, offset: 0, stride, count: bytes.length / stride, perInstance: false };
}

/** Measures the vectors from `start` up to `end`. `step` is the distance between two, and all are in numbers. */
type Measure = (numbers: NumberArray, start: number, end: number, step: number, size: number) => number;

/** The largest magnitude, or NaN if there is one. */
const largestIn: Measure = (numbers, start, end, step, size) => {
  // Tightly packed numbers are one run.
  if (step === size) step = size = end - start;
  let largest = 0;
  for (; start < end; start += step) {
    for (let i = start; i < start + size; i++) {
      const value = Math.abs(numbers[i]);
      if (value <= largest) continue;
      if (value !== value) return NaN;
      largest = value;
    }
  }
  return largest;
};

/** 1 unless every vector is finite, with a non-zero x y z. */
const lackOfDirection: Measure = (numbers, at, end, step, size) => {
  for (; at < end; at += step) {
    const length = Math.abs(numbers[at]) + Math.abs(numbers[at + 1]) + Math.abs(numbers[at + 2]);
    if (!length || !isFinite(length + numbers[at + size - 1])) return 1;
  }
  return 0;
};

/** Reads each accessor once, as a view of the file's bytes wherever WebGL accepts their layout. */
export class Accessors {
  readonly #streams = new Map<Entry, Stream>();
  readonly #floats = new Map<Stream, Float32Array>();
  readonly #largest = new Map<Stream, Promise<number>>();
  readonly #lacksDirection = new Map<Stream, Promise<number>>();
  readonly #interleaved = new Map<string, Data>();

  constructor(readonly file: GltfFile) {}

  /** The accessor that a field of `owner` names. */
  async stream(owner: Entry, key: string, ...elementTypes: ElementType[]): Promise<Stream> {
    const accessor = this.file.follow(owner, key, 'accessors');
    const format = formatOf(accessor, elementTypes);
    await this.file.reading.pause();
    const stream = this.#streams.get(accessor) ?? (await this.#read(accessor, format));
    this.#streams.set(accessor, stream);
    return stream;
  }

  /** Like `stream`, but as tightly packed floats. Throws unless all are finite. */
  async floats(owner: Entry, key: string, shape: ElementType): Promise<Float32Array> {
    const stream = await this.stream(owner, key, shape);
    if (!(await this.isFinite(stream))) throw owner.fault(`has NaN or infinity in its ${key}`);
    return getOrAdd(this.#floats, stream, () => {
      if (stream.type !== 'f32') this.file.reserve(4 * stream.count * stream.size);
      return readFloats(stream);
    });
  }

  largest(stream: Stream): Promise<number> {
    return getOrAdd(this.#largest, stream, () => this.#most(stream, largestIn));
  }

  async isFinite(stream: Stream): Promise<boolean> {
    return stream.type !== 'f32' || isFinite(await this.largest(stream));
  }

  async hasDirections(stream: Stream): Promise<boolean> {
    return !(await getOrAdd(this.#lacksDirection, stream, () => this.#most(stream, lackOfDirection)));
  }

  /** The most that a measure gives for any part of a stream. */
  async #most(
    { data: { array }, type, offset, stride, size, count }: Stream,
    measure: Measure,
  ): Promise<number> {
    const numbers = typed(
      new Uint8Array(array.buffer as ArrayBuffer, array.byteOffset, array.byteLength),
      type,
    );
    const unit = numbers.BYTES_PER_ELEMENT;
    const at = (vector: number): number => (offset + vector * stride) / unit;
    let most = 0;
    await inSteps(this.file.reading, count, (start, end) => {
      most = Math.max(most, measure(numbers, at(start), at(end), stride / unit, size));
    });
    return most;
  }

  async #read(accessor: Entry, format: Format): Promise<Stream> {
    const { file } = this;
    const count = accessor.whole('count');
    const size = elementBytes(format);
    const isSparse = accessor.has('sparse');
    let source: Bytes | undefined;
    let stride = size;
    if (accessor.has('bufferView') && count) {
      const view = file.follow(accessor, 'bufferView', 'bufferViews');
      stride = view.whole('byteStride', 0) || size;
      if (stride < size) throw accessor.fault(`has elements of ${size} bytes, which overlap in ${view.path}`);
      source = await this.span(accessor, (count - 1) * stride + size);
      file.reserve(count * size);
      if (!isSparse && stride === size) return tightStream(source, format);
      const unit = bytesPerComponent(format.type);
      const start = accessor.whole('byteOffset', 0);
      if (!isSparse && stride <= LONGEST_STRIDE && stride % 4 === 0 && start % unit === 0) {
        // Interleaved attributes resolve to the same byte range, and so share a GPU buffer.
        const offset = (start % stride) + size > stride ? 0 : start % stride;
        const data = this.#share(view, await file.viewBytes(accessor), start - offset, count * stride);
        return { ...format, name: '', data, offset, stride, count, perInstance: false };
      }
    } else file.reserve(count * size);
    const { repack } = await REPACKING.load();
    return tightStream(await repack(accessor, size, source, stride, this), format);
  }

  /** `length` bytes from where `owner` starts in its buffer view. */
  async span(owner: Entry, length: number): Promise<Bytes> {
    const bytes = await this.file.viewBytes(owner);
    const start = owner.whole('byteOffset', 0);
    if (start + length > bytes.length)
      throw owner.fault(`needs ${start + length} bytes, but its buffer view has ${bytes.length}`);
    return bytes.subarray(start, start + length);
  }

  #share(view: Entry, bytes: Bytes, start: number, length: number): Data {
    return getOrAdd(this.#interleaved, `${view.path} ${start} ${length}`, () => {
      this.file.reserve(length);
      const range = bytes.subarray(start, start + length);
      if (range.length === length && range.byteOffset % 4 === 0) return new Data(range);
      // A view may end before its last vertex's padding.
      const copy = new Uint8Array(length);
      copy.set(range);
      return new Data(copy);
    });
  }
}
