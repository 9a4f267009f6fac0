// A separate chunk for gzipped models: a ".gz" file, or one that its host sends without Content-Encoding.

import { checkLimit, LIMITS } from '../../../diagnostics/limits.js';
import { isGzip } from './detect.js';
import { invalidModel, type Reading } from './reading.js';

async function gunzip(packed: Blob, what: string, reading: Reading): Promise<Blob> {
  const reader = packed.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const limit = Math.min(
    LIMITS.modelBytes,
    LIMITS.modelBytesOfAnyFile + LIMITS.modelBytesPerFileByte * packed.size,
  );
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let length = 0; ;) {
    const { value } = await reader.read().catch(() => {
      throw invalidModel(`${what} is gzip data that is cut short or corrupt`);
    });
    if (!value) return new Blob(chunks);
    checkLimit('bytes of unpacked data', (length += value.length), limit);
    chunks.push(value);
    await reading.pause();
  }
}

const bytesOf = async (blob: Blob): Promise<Uint8Array<ArrayBuffer>> =>
  new Uint8Array(await blob.arrayBuffer());

/** The gunzipped file, and a `Reading` that also gunzips the files that the model names, if they are gzipped. */
export async function unpack(
  bytes: Uint8Array<ArrayBuffer>,
  reading: Reading,
): Promise<[Uint8Array<ArrayBuffer>, Reading]> {
  async function fetch(url: string): Promise<Blob> {
    const file = await reading.fetch(url);
    return isGzip(await bytesOf(file.slice(0, 3))) ? gunzip(file, `"${url}"`, reading) : file;
  }
  return [await bytesOf(await gunzip(new Blob([bytes]), 'it', reading)), { ...reading, fetch }];
}
