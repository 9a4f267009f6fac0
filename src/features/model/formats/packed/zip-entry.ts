import { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { invalidModel, type Reading } from '../reading.js';
import { Allowance, inflate, type Bytes } from './inflate.js';
import { readDirectory, type ZipRecord } from './zip-directory.js';

const STORED = 0;
const DEFLATED = 8;
const OTHER_METHODS: Partial<Record<number, string>> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'xz',
  98: 'PPMd',
};

const GZIP_HEADER = Uint8Array.of(31, 139, DEFLATED, 0, 0, 0, 0, 0, 0, 0);
/** Making a blob copies its bytes in one task. */
const BYTES_PER_BLOB = 1 << 22;

function gzipTrailer({ checksum, size }: ZipRecord): Bytes {
  const view = new DataView(new ArrayBuffer(8));
  view.setUint32(0, checksum, true);
  view.setUint32(4, size, true);
  return new Uint8Array(view.buffer);
}

/** One file of a zip archive. Nothing is unpacked until it is asked for. */
export class ZipEntry {
  readonly path: string;
  #blob?: Promise<Blob>;

  constructor(
    private readonly record: ZipRecord,
    private readonly allowance: Allowance,
    private readonly reading: Pick<Reading, 'pause'>,
  ) {
    this.path = record.path;
  }

  async bytes(): Promise<Bytes> {
    const { isEncrypted, method, size, packed } = this.record;
    const what = `"${this.path}" in the zip archive`;
    if (isEncrypted) throw new Diagnostic('unsupported', `${what} is encrypted. Save it without a password.`);
    if (method !== STORED && method !== DEFLATED) {
      const name = OTHER_METHODS[method] ?? `method ${method}`;
      throw new Diagnostic('unsupported', `${what} is compressed with ${name}. Save it with Deflate.`);
    }
    // Stored files count too, since many records can point at the same bytes.
    this.allowance.spend(method === STORED ? packed.length : size);
    return this.allowance.cover(method === STORED || !packed.length ? packed : await this.#inflate(what));
  }

  blob(): Promise<Blob> {
    return (this.#blob ??= this.bytes().then(async (bytes) => {
      const parts: Blob[] = [];
      for (let at = 0; at < bytes.length; at += BYTES_PER_BLOB) {
        parts.push(new Blob([bytes.subarray(at, at + BYTES_PER_BLOB)]));
        await this.reading.pause();
      }
      return new Blob(parts);
    }));
  }

  /** Frames the data as gzip, which has the same checksum, so that the browser verifies it. */
  async #inflate(what: string): Promise<Bytes> {
    const { record } = this;
    let bytes: Bytes;
    try {
      bytes = new Uint8Array(record.size);
    } catch {
      throw new Diagnostic('limit-exceeded', `${what} is too large for memory.`);
    }
    let length = 0;
    await inflate(
      [GZIP_HEADER, record.packed, gzipTrailer(record)],
      `${what} is corrupt`,
      this.reading,
      (piece) => {
        if (length + piece.length > bytes.length)
          throw invalidModel(`${what} unpacks to more than the ${bytes.length} bytes that its header states`);
        bytes.set(piece, length);
        length += piece.length;
      },
    );
    return bytes;
  }
}

export async function entriesOf(zip: Bytes, reading: Pick<Reading, 'pause'>): Promise<ZipEntry[]> {
  const allowance = Allowance.of(zip);
  return (await readDirectory(zip, reading)).map((record) => new ZipEntry(record, allowance, reading));
}

/** Whether an archive's entries are the parts of a 3MF package. */
export const is3mfPackage = (entries: readonly ZipEntry[]): boolean =>
  [/\.model$/i, /(^|\/)_rels\/\.rels$|(^|\/)3D\/3dmodel\.model$/i].every((pattern) =>
    entries.some(({ path }) => pattern.test(path)),
  );
