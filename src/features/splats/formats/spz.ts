// Niantic's SPZ. Versions 2 and 3 are gzipped whole, and come here unpacked. Version 4 has a Zstandard stream for each column.

import { Chunk, Diagnostic } from '../../../entries/extend.js';
import { checkCount, coefficientsOf, FLAT_HARMONIC, Splat } from '../capture.js';
import type { Bytes } from './byte-queue.js';
import { cutShort, type Progress } from './progress.js';
import { fromSmallestThree } from './quaternions.js';

const ZSTD = new Chunk('Zstandard', () => import('./zstd.js'));

const HEADER_BYTES = { gzipped: 16, zstd: 32 };
const FLAGS = { antialiased: 1, extensions: 2, levelsOfDetail: 128 };
const COORDINATE_SYSTEM = 0xadbe0003;
/** What a colour's coefficient is multiplied by before it is stored. */
const COLOR_SCALE = 0.15;

const viewOf = ({ buffer, byteOffset, length }: Bytes): DataView => new DataView(buffer, byteOffset, length);

/** From the axes that an extension record names, if one does, to right, up and back. */
function matrixOf(records: Bytes): number[] | undefined {
  const view = viewOf(records);
  for (let at = 0; at + 12 <= records.length; at += 8 + view.getUint32(at + 4, true)) {
    const system = view.getUint32(at + 8, true) - 1;
    if (view.getUint32(at, true) !== COORDINATE_SYSTEM || system < 0 || system > 15) continue;
    const [right, up, third] = [1, 2, 4].map((bit) => (system & bit ? 1 : -1));
    // In the first eight, y is up or down and the third bit means forward. In the others z is, and it means back.
    const [y, z] =
      system < 8
        ? [
            [0, up, 0],
            [0, 0, -third],
          ]
        : [
            [0, 0, third],
            [0, up, 0],
          ];
    return [right, 0, 0, 0, ...y, 0, ...z, 0, 0, 0, 0, 1];
  }
  return undefined;
}

/** Version 4's columns, by its table of contents. */
async function unpackColumns(bytes: Bytes, sizes: number[], { reading }: Progress): Promise<Uint8Array[]> {
  const view = viewOf(bytes);
  const table = view.getUint32(16, true);
  let at = table + 16 * bytes[15];
  if (at > bytes.length) throw cutShort('it ends before its table of contents');
  if (bytes[15] < sizes.length) throw new Error(`it has ${bytes[15]} streams, and needs ${sizes.length}.`);
  const streams = sizes.map((size, index) => {
    const [packed, stated] = [0, 8].map((field) =>
      Number(view.getBigUint64(table + 16 * index + field, true)),
    );
    if (stated !== size)
      throw new Error(`its stream ${index + 1} has ${stated} bytes, and its splats need ${size}.`);
    if (at + packed > bytes.length) throw cutShort(`it has ${bytes.length} of at least ${at + packed} bytes`);
    return bytes.subarray(at, (at += packed));
  });
  const { unzstd } = await ZSTD.load();
  const columns = [];
  for (const [index, stream] of streams.entries())
    columns.push(await unzstd(stream, sizes[index], reading.pause));
  return columns;
}

export async function readSpz(bytes: Bytes, progress: Progress): Promise<void> {
  const version = bytes[4];
  if (bytes.length < (version === 4 ? HEADER_BYTES.zstd : HEADER_BYTES.gzipped))
    throw cutShort('it ends in its header');
  const view = viewOf(bytes);
  const count = view.getUint32(8, true);
  const [degree, fractionBits, flags] = bytes.subarray(12);
  if (version < 2 || version > 4)
    throw new Diagnostic('unsupported', `it is SPZ version ${version}. Only versions 2 to 4 are read.`);
  if (flags & FLAGS.levelsOfDetail)
    throw new Diagnostic('unsupported', 'it holds levels of detail. Export it without them.');
  if (degree > 4) throw new Error(`its spherical harmonics have the degree ${degree}, and SPZ ends at 4.`);
  if (!count) throw new Error('it has no splats.');
  checkCount(count);
  const each = coefficientsOf(degree);
  const sizes = [9, 1, 3, 3, version === 2 ? 3 : 4, 3 * each].filter(Boolean).map((size) => size * count);

  let end = HEADER_BYTES.gzipped;
  const [places, alphas, colors, scales, turns, harmonics] =
    version === 4
      ? await unpackColumns(bytes, sizes, progress)
      : sizes.map((size) => bytes.subarray(end, (end += size)));
  if (end > bytes.length) throw cutShort(`its ${count} splats need ${end} bytes, and it has ${bytes.length}`);
  const records =
    version === 4 ? bytes.subarray(HEADER_BYTES.zstd, view.getUint32(16, true)) : bytes.subarray(end);
  const capture = progress.start(count, flags & FLAGS.extensions ? matrixOf(records) : undefined);
  capture.isAntialiased = !!(flags & FLAGS.antialiased);

  const splat = new Splat();
  const { position, logScale, rotation, color } = splat;
  const coefficients = new Float32Array(3 * each);
  const unit = 2 ** -fractionBits;
  const turnView = viewOf(turns as Bytes);
  /** A sign and nine bits. */
  const smallPart = (bits: number): number => ((bits & 511) / (bits & 512 ? -511 : 511)) * Math.SQRT1_2;
  await progress.each(count, (index) => {
    for (let axis = 0, at = 3 * index; axis < 3; axis++, at++) {
      position[axis] =
        unit * (places[3 * at] | (places[3 * at + 1] << 8) | ((places[3 * at + 2] << 24) >> 8));
      logScale[axis] = scales[at] / 16 - 10;
      color[axis] = 0.5 + ((colors[at] / 255 - 0.5) * FLAT_HARMONIC) / COLOR_SCALE;
      for (let i = 0; i < each; i++)
        coefficients[axis * each + i] = harmonics[3 * (index * each + i) + axis] / 128 - 1;
    }
    color[3] = alphas[index] / 255;
    if (version === 2) {
      const at = 3 * index;
      fromSmallestThree(
        rotation,
        0,
        3,
        turns[at] / 127.5 - 1,
        turns[at + 1] / 127.5 - 1,
        turns[at + 2] / 127.5 - 1,
      );
    } else {
      const bits = turnView.getInt32(4 * index, true);
      fromSmallestThree(
        rotation,
        0,
        bits >>> 30,
        smallPart(bits >> 20),
        smallPart(bits >> 10),
        smallPart(bits),
      );
    }
    capture.add(splat);
    if (each) capture.addHarmonics(coefficients, each);
  });
}
