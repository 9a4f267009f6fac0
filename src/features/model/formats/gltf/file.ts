import { checkLimit, LIMITS } from '../../../../diagnostics/limits.js';
import { getOrAdd } from '../../../../support/collections.js';
import { inSteps, type Reading } from '../reading.js';
import type { Until } from './arriving.js';
import { meshoptOf, unpacker } from './compression.js';
import { cutShort, openContainer, type Bytes } from './container.js';
import type { Entry } from './entry.js';

const loadMeshopt = unpacker(
  'meshopt compression',
  () => import('./meshopt-views.js'),
  () => import('built:meshopt-worker'),
);

/** Marks a promise's rejection as handled, since it may be awaited late, or never if another fails first. */
export function inBackground<Value>(promise: Promise<Value>): Promise<Value> {
  promise.catch(() => {});
  return promise;
}

/** Exporters often write a file's path as it is, where the format asks for a URL. */
function asUrl(uri: string): string {
  return uri.replace(/\\|%5c/gi, '/').replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent);
}

/** A glTF file's JSON and buffers, and the memory budget for what is unpacked from them. */
export class GltfFile {
  readonly root: Entry;
  readonly openedAt = performance.now();
  readonly #binary: Bytes | undefined;
  readonly #buffers = new Map<Entry, Promise<Bytes>>();
  readonly #decoded = new Map<string, Promise<Bytes>>();
  readonly #fetched = new Map<string, Promise<Bytes>>();
  #bytesRead: number;
  #bytesMade = 0;

  constructor(
    bytes: Bytes,
    readonly reading: Reading,
    /** Given while `bytes` are still arriving. */
    private readonly until?: Until,
  ) {
    const { root, binary } = openContainer(bytes);
    this.root = root;
    this.#binary = binary;
    this.#bytesRead = bytes.length;
  }

  /** The entry of one of the file's tables that a field of `owner` names. */
  follow(owner: Entry, key: string, table: string): Entry {
    return owner.item(key, this.root.children(table));
  }

  /** How many more bytes may be reserved. */
  get bytesLeft(): number {
    const limit = LIMITS.modelBytesOfAnyFile + LIMITS.modelBytesPerFileByte * this.#bytesRead;
    return Math.min(limit, LIMITS.modelBytes) - this.#bytesMade;
  }

  /** Call before allocating: compression, zero fill and reuse each let a small file ask for much memory. */
  reserve(bytes: number): void {
    checkLimit('bytes of unpacked data', this.#bytesMade + bytes, this.#bytesMade + this.bytesLeft);
    this.#bytesMade += bytes;
  }

  /** Starts to fetch and decode every buffer view, so that they load in parallel. */
  fetchBuffers(): void {
    for (const view of this.root.children('bufferViews')) {
      const packing = meshoptOf(view);
      void (packing ? this.#decode(packing) : this.#buffer(view));
    }
  }

  /** The bytes of the buffer view that `owner` names. */
  async viewBytes(owner: Entry): Promise<Bytes> {
    const view = this.follow(owner, 'bufferView', 'bufferViews');
    const packing = meshoptOf(view);
    return packing ? this.#decode(packing) : this.#range(view);
  }

  /** The bytes at the `uri` of a buffer or an image. */
  uriBytes(owner: Entry): Promise<Bytes> {
    const uri = owner.text('uri');
    if (/^data:/i.test(uri)) return this.#decodeDataUri(owner, uri);
    return getOrAdd(this.#fetched, uri, async () => {
      const blob = await this.reading.fetch(asUrl(uri));
      this.#bytesRead += blob.size;
      return new Uint8Array(await blob.arrayBuffer());
    });
  }

  #decode(packing: Entry): Promise<Bytes> {
    return getOrAdd(this.#decoded, packing.path, () =>
      inBackground(
        Promise.all([this.#range(packing), loadMeshopt()]).then(([bytes, { decodeMeshopt }]) =>
          decodeMeshopt(packing, bytes, this),
        ),
      ),
    );
  }

  async #range(range: Entry): Promise<Bytes> {
    const start = range.whole('byteOffset', 0);
    const end = start + range.whole('byteLength');
    const bytes = await this.#buffer(range);
    if (end > bytes.length) throw cutShort(`the buffer of ${range.path}`, bytes.length, end);
    if (bytes === this.#binary) await this.until?.(bytes.byteOffset + end);
    return bytes.subarray(start, end);
  }

  #buffer(range: Entry): Promise<Bytes> {
    const buffer = this.follow(range, 'buffer', 'buffers');
    const load = async (): Promise<Bytes> =>
      this.#binary && !buffer.has('uri') ? this.#binary : this.uriBytes(buffer);
    return getOrAdd(this.#buffers, buffer, () => inBackground(load()));
  }

  /** Not through `fetch`, which a Content-Security-Policy would have to allow. */
  async #decodeDataUri(owner: Entry, uri: string): Promise<Bytes> {
    const start = uri.indexOf(',') + 1;
    let text = uri.slice(start);
    if (text.includes('%'))
      text = text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
    try {
      if (!start || /;base64,$/i.test(uri.slice(0, start))) text = atob(text);
    } catch {
      throw owner.fault('has a data URI that is not valid base64');
    }
    const bytes = new Uint8Array(text.length);
    await inSteps(this.reading, text.length, (start, end) => {
      for (let i = start; i < end; i++) bytes[i] = text.charCodeAt(i);
    });
    return bytes;
  }
}
