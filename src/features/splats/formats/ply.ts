// Splats in PLY: plain, as the first trainer wrote them, or compressed, as SuperSplat does.

import { Diagnostic } from '../../../entries/extend.js';
import { coefficientsOf, FLAT_HARMONIC, Splat, type Capture } from '../capture.js';
import type { ByteQueue } from './byte-queue.js';
import { columnsOf, readHeader, rowsOf, type PlyElement } from './ply-table.js';
import { Y_DOWN, type Progress } from './progress.js';
import { fromSmallestThree, smallPart } from './quaternions.js';

/** Reads the row that starts at `at`. */
type RowReader = (rows: ArrayLike<number>, at: number) => void;

/** Compressed splats share their ranges in chunks of this many. */
const CHUNK = 256;
/** The least and the greatest position, scale and colour of a chunk. */
const RANGES = ['x y z', 'scale_x scale_y scale_z', 'r g b'].map((names) =>
  ['min_$&', 'max_$&'].map((form) => names.replace(/\w+/g, form)).join(' '),
);
/** Some exporters add a line end or padding after the data. */
const MOST_SPARE_BYTES = 16;

/** A coefficient is `step` times what is stored, plus `base`. */
function harmonicsReader(element: PlyElement, capture: Capture, step = 1, base = 0): RowReader | undefined {
  const { length } = element.names.filter((name) => name.startsWith('f_rest_'));
  if (!length) return undefined;
  if (![1, 2, 3, 4].some((degree) => length === 3 * coefficientsOf(degree)))
    throw new Error(`its splats have ${length} "f_rest" properties; expected 9, 24, 45 or 72.`);
  const columns = columnsOf(element, Array.from({ length }, (_, i) => `f_rest_${i}`).join(' '));
  const coefficients = new Float32Array(length);
  return (rows, at) => {
    for (let i = 0; i < length; i++) coefficients[i] = rows[at + columns[i]] * step + base;
    capture.addHarmonics(coefficients, length / 3);
  };
}

function plainReader(element: PlyElement, capture: Capture): RowReader {
  // The splats of 2D Gaussian splatting are flat, and have two scales.
  const isFlat = !element.names.includes('scale_2');
  const [places, colors, turns, scales, [opacity]] = [
    'x y z',
    'f_dc_0 f_dc_1 f_dc_2',
    'rot_1 rot_2 rot_3 rot_0',
    `scale_0 scale_1 scale_${isFlat ? 1 : 2}`,
    'opacity',
  ].map((names) => columnsOf(element, names));
  const readHarmonics = harmonicsReader(element, capture);
  const splat = new Splat();
  const { position, logScale, rotation, color } = splat;
  return (rows, at) => {
    for (let axis = 0; axis < 3; axis++) {
      position[axis] = rows[at + places[axis]];
      logScale[axis] = rows[at + scales[axis]];
      color[axis] = 0.5 + FLAT_HARMONIC * rows[at + colors[axis]];
      rotation[axis] = rows[at + turns[axis]];
    }
    if (isFlat) logScale[2] = -Infinity;
    rotation[3] = rows[at + turns[3]];
    color[3] = 1 / (1 + Math.exp(-rows[at + opacity]));
    capture.add(splat);
    readHarmonics?.(rows, at);
  };
}

/** Adds 18 numbers for each chunk. Older files have no range for colours. */
function rangesReader(element: PlyElement, ranges: number[]): RowReader {
  const hasColors = element.names.includes('min_r');
  const columns = columnsOf(
    element,
    RANGES.slice(0, hasColors ? 3 : 2).join(' '),
    'the chunks of its compressed splats',
  );
  return (rows, at) => {
    for (const column of columns) ranges.push(rows[at + column]);
    if (!hasColors) ranges.push(0, 0, 0, 1, 1, 1);
  };
}

function packedReader(element: PlyElement, capture: Capture, ranges: readonly number[]): RowReader {
  const [place, turn, scale, paint] = columnsOf(
    element,
    'packed_position packed_rotation packed_scale packed_color',
  );
  if (CHUNK * ranges.length < 18 * element.count)
    throw new Error(`its ${element.count} compressed splats have only ${ranges.length / 18} chunks.`);
  const splat = new Splat();
  const { position, logScale, rotation, color } = splat;
  const within = (range: number, share: number): number =>
    ranges[range] + share * (ranges[range + 3] - ranges[range]);
  const unpack = (out: Float32Array, range: number, bits: number): void => {
    out[0] = within(range, (bits >>> 21) / 2047);
    out[1] = within(range + 1, ((bits >>> 11) & 1023) / 1023);
    out[2] = within(range + 2, (bits & 2047) / 2047);
  };
  return (rows, at) => {
    const range = 18 * Math.floor(capture.count / CHUNK);
    const turnBits = rows[at + turn];
    const colorBits = rows[at + paint];
    unpack(position, range, rows[at + place]);
    unpack(logScale, range + 6, rows[at + scale]);
    for (let i = 0; i < 3; i++) color[i] = within(range + 12 + i, ((colorBits >>> (24 - 8 * i)) & 255) / 255);
    color[3] = (colorBits & 255) / 255;
    const a = smallPart((turnBits >>> 20) & 1023, 1023);
    const b = smallPart((turnBits >>> 10) & 1023, 1023);
    fromSmallestThree(rotation, 3, turnBits >>> 30, a, b, smallPart(turnBits & 1023, 1023));
    capture.add(splat);
  };
}

export async function readPly(queue: ByteQueue, progress: Progress): Promise<void> {
  const header = await readHeader(queue);
  const vertices = header.elements.find(({ name }) => name === 'vertex');
  if (!vertices?.count) throw new Error('it has no splats.');
  const capture = progress.start(vertices.count, Y_DOWN);
  capture.isAntialiased = /^comment (antialiased 1|SplatRenderMode: mip)/im.test(header.text);
  const ranges: number[] = [];

  function readerOf(element: PlyElement): RowReader | undefined {
    const { name, count, names } = element;
    if (element === vertices)
      return names.includes('packed_position')
        ? packedReader(element, capture, ranges)
        : plainReader(element, capture);
    if (name === 'chunk') return rangesReader(element, ranges);
    if (name !== 'sh' || capture.harmonics) return undefined;
    if (count !== vertices!.count) throw new Error(`it has ${count} of "sh" for ${vertices!.count} splats.`);
    return harmonicsReader(element, capture, 1 / 32, 1 / 64 - 4);
  }

  // What follows the splats, such as cameras or faces, may have lists, and is not read.
  const last = header.elements.findLastIndex(({ name }) => name === 'vertex' || name === 'sh');
  for (const element of header.elements.slice(0, last + 1)) {
    const read = readerOf(element);
    const { length } = element.names;
    for await (const rows of rowsOf(queue, header, element)) {
      for (let at = 0; read && at < rows.length; at += length) read(rows, at);
      await progress.reading.pause();
    }
  }
  if (last === header.elements.length - 1 && (await queue.has(MOST_SPARE_BYTES + 1))) {
    const problem = new Diagnostic(
      'invalid-model',
      'the file holds more than its header counts. The rest is not drawn.',
    );
    progress.reading.report(Object.assign(problem, { isWarning: true }));
  }
}
