import { checkLimit, LIMITS } from '../../../../diagnostics/limits.js';
import { isFiniteFloat } from '../plain/lists.js';
import { primitive, type Submesh } from '../plain/submeshes.js';
import { inSteps, invalidModel, type Reading } from '../reading.js';

const COUNT_AT = 80;
const FACETS_AT = 84;
const FACET_BYTES = 50;
// Offsets within a facet. Its normal comes first, and is skipped: it is often zero or wrong, and the corners give it.
const CORNERS_AT = 12;
const COLOR_AT = 48;
/** Some exporters add a line end or an "endsolid". More spare bytes than this mean that the count is wrong. */
const MOST_SPARE_BYTES = 1024;
const COLOR_FLAG = 0x8000;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function countFacets(view: DataView): number {
  const room = (view.byteLength - FACETS_AT) / FACET_BYTES;
  if (room < 0) throw invalidModel('it is too short to be a binary STL, and does not start with "solid"');
  // An exporter that writes to a pipe cannot go back to fill the count in.
  const count = view.getUint32(COUNT_AT, true) || (Number.isInteger(room) ? room : 0);
  if (count <= room && (room - count) * FACET_BYTES <= MOST_SPARE_BYTES) return count;
  const cause = count > room ? 'cut short' : 'corrupt';
  throw invalidModel(
    `its header counts ${count} triangles and it has room for ${Math.floor(room)}, so it is ${cause} or is not an STL file`,
  );
}

/**
 * A facet's last 16 bits may hold a colour, in one of two ways. Materialise puts "COLOR=" and a default in the
 * header, red in the low bits, and sets the flag for the default. VisCAM has blue low, and flags a facet's own colour.
 */
async function readColors(
  bytes: Uint8Array,
  count: number,
  reading: Reading,
): Promise<Uint8Array | undefined> {
  const view = viewOf(bytes);
  const bitsOf = (facet: number): number => view.getUint16(FACETS_AT + facet * FACET_BYTES + COLOR_AT, true);
  const mark = String.fromCharCode(...bytes.subarray(0, COUNT_AT - 4)).indexOf('COLOR=');
  const isMaterialise = mark >= 0;
  let allBits = 0;
  await inSteps(reading, count, (start, end) => {
    for (let facet = start; facet < end; facet++) allBits |= bitsOf(facet);
  });
  if (!isMaterialise && !(allBits & COLOR_FLAG)) return undefined;

  const fallback = isMaterialise ? bytes.subarray(mark + 'COLOR='.length) : [255, 255, 255];
  const colors = new Uint8Array(12 * count);
  await inSteps(reading, count, (start, end) => {
    colors.fill(255, 12 * start, 12 * end);
    for (let facet = start; facet < end; facet++) {
      const bits = bitsOf(facet);
      const hasOwn = allBits && !(bits & COLOR_FLAG) === isMaterialise;
      for (let channel = 0; channel < 3; channel++) {
        const level = (bits >> (5 * (isMaterialise ? channel : 2 - channel))) & 31;
        const at = 12 * facet + channel;
        colors[at] =
          colors[at + 4] =
          colors[at + 8] =
            hasOwn ? Math.round((level * 255) / 31) : fallback[channel];
      }
    }
  });
  return colors;
}

function readCorners(view: DataView, position: Float32Array, start: number, end: number): void {
  for (let facet = start; facet < end; facet++) {
    const at = FACETS_AT + facet * FACET_BYTES + CORNERS_AT;
    for (let i = 0; i < 9; i++) {
      const value = view.getFloat32(at + 4 * i, true);
      if (!isFiniteFloat(value)) throw invalidModel(`triangle ${facet + 1} has a corner that is not finite`);
      position[9 * facet + i] = value;
    }
  }
}

export async function readBinary(bytes: Uint8Array, reading: Reading): Promise<Submesh> {
  const view = viewOf(bytes);
  const count = countFacets(view);
  checkLimit('numbers', 9 * count, LIMITS.numbers);
  const position = new Float32Array(9 * count);
  await inSteps(reading, count, (start, end) => readCorners(view, position, start, end));
  const color = await readColors(bytes, count, reading);
  return { name: '', primitives: count ? [await primitive(reading, 'triangles', { position, color })] : [] };
}
