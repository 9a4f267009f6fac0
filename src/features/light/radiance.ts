import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { checkLimit, LIMITS } from '../../diagnostics/limits.js';
import type { Picture } from '../../gpu/picture.js';
import { radiancePicture } from '../../gpu/shrink-radiance.js';

const LARGEST_HALF_FLOAT = 65504;
/** A file with too many pixels to hold, at 16 bytes each, is scaled down until its longer side fits this. */
const SCALED_SIDE = 4096;
const LONGEST_HEADER = 8192;
/** Run-length encoding packs at most 127 values into 2 bytes, so no valid file has more texels per byte than this. */
const MOST_TEXELS_PER_BYTE = 16;

const corrupt = (cause: string): Diagnostic => new Diagnostic('load-failed', cause);
const cutShort = (): Diagnostic => corrupt('the file is cut short or damaged');

/** Reads one row into `row`, as R, G, B and exponent for each texel. Returns where the next row starts. */
function readRow(bytes: Uint8Array, start: number, row: Uint8Array): number {
  const width = row.length / 4;
  const isPacked =
    width >= 8 &&
    bytes[start] === 2 &&
    bytes[start + 1] === 2 &&
    bytes[start + 2] * 256 + bytes[start + 3] === width;
  if (!isPacked) {
    if (start + row.length > bytes.length) throw cutShort();
    row.set(bytes.subarray(start, start + row.length));
    return start + row.length;
  }
  let at = start + 4;
  for (let channel = 0; channel < 4; channel++) {
    for (let x = 0; x < width;) {
      const code = bytes[at++];
      const isRun = code > 128;
      const end = x + (isRun ? code - 128 : code);
      if (!(end > x && end <= width)) throw cutShort();
      for (; x < end; x++) row[4 * x + channel] = bytes[isRun ? at : at++];
      if (isRun) at++;
    }
  }
  if (at > bytes.length) throw cutShort();
  return at;
}

/** A Radiance RGBE file, as linear light. */
export function parseRadiance(bytes: Uint8Array): Picture {
  const text = new TextDecoder('latin1').decode(bytes.subarray(0, LONGEST_HEADER));
  if (!text.startsWith('#?')) throw corrupt('it is neither an image nor a Radiance .hdr file');
  const size = /\n([-+])Y +(\d+) +\+X +(\d+)\r?\n/.exec(text);
  if (!size || /FORMAT=32-bit_rle_xyze/.test(text))
    throw corrupt('only RGBE files with rows from left to right are supported');
  const [height, width] = [+size[2], +size[3]];
  checkLimit('pixels on a side', Math.max(width, height), LIMITS.pixelsPerSide);
  if (!width || !height || width * height > MOST_TEXELS_PER_BYTE * bytes.length) throw cutShort();

  const row = new Uint8Array(4 * width);
  const light = new Float32Array(row.length);
  const scales = Float64Array.from({ length: 256 }, (_, exponent) => exponent && 2 ** (exponent - 136));
  let at = size.index + size[0].length;
  const nextRow = (): Float32Array => {
    at = readRow(bytes, at, row);
    for (let i = 0; i < row.length; i++)
      light[i] = i % 4 === 3 ? 1 : Math.min(row[i] * scales[row[i | 3]], LARGEST_HALF_FLOAT);
    return light;
  };
  const largestSide = width * height > LIMITS.pixels ? SCALED_SIDE : LIMITS.pixelsPerSide;
  return radiancePicture(width, height, largestSide, nextRow, size[1] === '-');
}
