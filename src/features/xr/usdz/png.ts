import type { Bytes } from './archive.js';
import { crc32 } from './crc32.js';

const SIGNATURE = Uint8Array.of(137, 80, 78, 71, 13, 10, 26, 10);
/** Eight bits to a channel, RGBA, and the only methods of compression and filtering; not interlaced. */
const FORMAT = [8, 6, 0, 0, 0];
/** Each byte is stored as its difference from the pixel to its left. */
const SUB_FILTER = 1;

const bigEndian = (value: number): number[] => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);

function chunk(type: string, data: ArrayLike<number>): Bytes {
  const bytes = new Uint8Array(data.length + 12);
  bytes.set([...bigEndian(data.length), ...new TextEncoder().encode(type)]);
  bytes.set(data, 8);
  bytes.set(bigEndian(crc32(bytes.subarray(4, -4))), data.length + 8);
  return bytes;
}

const bytesOf = async (body: BodyInit): Promise<Bytes> =>
  new Uint8Array(await new Response(body).arrayBuffer());

/** A 2D canvas could encode it too, but premultiplies: that blackens clear texels, which then darken a cut-out's edge. */
export async function encodePng({ width, height, data }: ImageData): Promise<Bytes> {
  const stride = 4 * width;
  const rows = new Uint8Array((stride + 1) * height);
  for (let from = 0, to = 0; from < data.length; from += stride) {
    rows[to++] = SUB_FILTER;
    for (let i = 0; i < stride; i++) rows[to++] = data[from + i] - (i < 4 ? 0 : data[from + i - 4]);
  }
  const packed = await bytesOf(new Blob([rows]).stream().pipeThrough(new CompressionStream('deflate')));
  const header = chunk('IHDR', [...bigEndian(width), ...bigEndian(height), ...FORMAT]);
  return bytesOf(new Blob([SIGNATURE, header, chunk('IDAT', packed), chunk('IEND', [])]));
}
