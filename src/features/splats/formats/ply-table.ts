// The header and the rows of a PLY file that holds splats, read as they arrive.

import type { ByteQueue } from './byte-queue.js';
import { BATCH, cutShort } from './progress.js';

type Getter = 'getUint8' | 'getFloat32';

export interface PlyElement {
  name: string;
  count: number;
  /** Of its properties. */
  names: string[];
  /** Of its properties, as `DataView` names them. */
  types: string[];
}

export interface PlyHeader {
  format: string;
  elements: PlyElement[];
  text: string;
}

const HEADER_BYTES = [1 << 12, 1 << 16];
const C_TYPES =
  'char Int8 uchar Uint8 short Int16 ushort Uint16 int Int32 uint Uint32 float Float32 double Float64'.split(
    ' ',
  );

function typeOf(word = ''): string {
  const at = C_TYPES.findIndex((type) => type.toLowerCase() === word);
  if (at < 0) throw new Error(`it has splats with a property of the type "${word}", which is not read.`);
  return C_TYPES[at | 1];
}

export async function readHeader(queue: ByteQueue): Promise<PlyHeader> {
  let text;
  // One character for each byte.
  for (const length of HEADER_BYTES)
    text ??= /^.*?\nend_header[ \t]*\r?\n/s.exec(
      new TextDecoder('latin1').decode(await queue.peek(length)),
    )?.[0];
  if (!text) throw cutShort('its header does not end');
  queue.takeInto(new Uint8Array(text.length));
  const header: PlyHeader = { format: '', elements: [], text };
  for (const line of text.toLowerCase().split('\n')) {
    const [keyword, first, second] = line.trim().split(/\s+/);
    const element = header.elements.at(-1);
    if (keyword === 'format') header.format = first;
    if (keyword === 'element') {
      if (!/^\d+$/.test(second)) throw new Error(`its header gives no count for "${first}".`);
      header.elements.push({ name: first, count: Number(second), names: [], types: [] });
    }
    if (keyword === 'property' && element?.count) {
      element.names.push(second);
      element.types.push(first);
    }
  }
  if (!/^(ascii|binary_(little|big)_endian)$/.test(header.format))
    throw new Error(`its format is "${header.format}", which PLY does not have.`);
  return header;
}

/** Where each of these properties is in a row. */
export const columnsOf = ({ names }: PlyElement, wanted: string, owner = 'its splats'): number[] =>
  wanted.split(' ').map((property) => {
    if (!names.includes(property)) throw new Error(`${owner} lack the property "${property}".`);
    return names.indexOf(property);
  });

type Rows = Float32Array | Float64Array;

async function* binaryRows(queue: ByteQueue, element: PlyElement, isLittle: boolean): AsyncGenerator<Rows> {
  const types = element.types.map(typeOf);
  const sizes = types.map((type) => Number(/\d+/.exec(type)![0]) / 8);
  const rowBytes = sizes.reduce((sum, size) => sum + size, 0);
  const isFloats = isLittle && types.every((type) => type === 'Float32');
  const numbers = new Float64Array(isFloats ? 0 : BATCH * types.length);
  for await (const { buffer, length } of queue.rows(rowBytes, element.count, BATCH)) {
    const end = (length / rowBytes) * types.length;
    const view = new DataView(buffer);
    for (let column = 0, start = 0; !isFloats && column < types.length; start += sizes[column++]) {
      const get = view[`get${types[column]}` as Getter];
      for (let to = column, at = start; to < end; to += types.length, at += rowBytes)
        numbers[to] = get.call(view, at, isLittle);
    }
    yield isFloats ? new Float32Array(buffer, 0, end) : numbers.subarray(0, end);
  }
}

async function* textRows(queue: ByteQueue, { count, names }: PlyElement): AsyncGenerator<Rows> {
  while (count) {
    const text = new TextDecoder('latin1').decode(await queue.peek(1 << 16));
    const isLast = !(await queue.has(text.length + 1));
    const lines = (text.match(isLast ? /\s*\S[^\n]*\n?/g : /\s*\S[^\n]*\n/gy) ?? []).slice(0, count);
    const numbers = lines.join('').match(/\S+/g) ?? [];
    if (!lines.length || (isLast && numbers.length < lines.length * names.length)) return;
    if (numbers.length !== lines.length * names.length)
      throw new Error(`one of its lines does not have ${names.length} numbers.`);
    queue.takeInto(new Uint8Array(lines.join('').length));
    count -= lines.length;
    yield Float64Array.from(numbers, (word) => Number(word.replace(/inf$/, 'Infinity')));
  }
}

/** An element's numbers, in batches of whole rows. Each is valid until the next. */
export async function* rowsOf(
  queue: ByteQueue,
  { format }: PlyHeader,
  element: PlyElement,
): AsyncGenerator<Rows> {
  const { name, count, names } = element;
  if (!names.length) return;
  let read = 0;
  for await (const rows of format === 'ascii'
    ? textRows(queue, element)
    : binaryRows(queue, element, format.includes('little'))) {
    read += rows.length / names.length;
    yield rows;
  }
  if (read < count) throw cutShort(`its header counts ${count} of "${name}", and it has ${read}`);
}
