// A separate chunk for gzipped models: a ".gz" file, or one that its host sends without Content-Encoding.

import { isGzip } from '../detect.js';
import type { Reading } from '../reading.js';
import { Allowance, inflate, type Bytes } from './inflate.js';

async function gunzip(packed: Bytes, what: string, reading: Reading): Promise<Blob> {
  const allowance = Allowance.of(packed);
  // Making a blob copies its bytes, but joining blobs does not.
  const pieces: Blob[] = [];
  await inflate([packed], `${what} is gzip data that is cut short or corrupt`, reading, (piece) => {
    allowance.spend(piece.length);
    pieces.push(new Blob([piece]));
  });
  return new Blob(pieces);
}

const bytesOf = async (blob: Blob): Promise<Bytes> => new Uint8Array(await blob.arrayBuffer());

/** The gunzipped file, and a `Reading` that also gunzips the files that the model names, if they are gzipped. */
export async function unpack(bytes: Bytes, reading: Reading): Promise<[Bytes, Reading]> {
  async function fetch(url: string): Promise<Blob> {
    const file = await reading.fetch(url);
    return isGzip(await bytesOf(file.slice(0, 3))) ? gunzip(await bytesOf(file), `"${url}"`, reading) : file;
  }
  const unpacked = await bytesOf(await gunzip(bytes, 'it', reading));
  return [Allowance.of(bytes).cover(unpacked), { ...reading, fetch }];
}
