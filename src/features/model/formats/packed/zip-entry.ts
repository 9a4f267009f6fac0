import { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { inSteps, invalidModel, toBlob, type Reading } from '../reading.js';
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
const BYTES_PER_COPY = 1 << 22;

function gzipTrailer({ checksum, size }: ZipRecord): Bytes {
  const view = new DataView(new ArrayBuffer(8));
  view.setUint32(0, checksum, true);
  view.setUint32(4, size, true);
  return new Uint8Array(view.buffer);
}

function allocate(length: number, what: string): Bytes {
  try {
    return new Uint8Array(length);
  } catch {
    throw new Diagnostic('limit-exceeded', `${what} is too large for memory.`);
  }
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
    const isStored = method === STORED || !packed.length;
    // Stored files count too, since many records can point at the same bytes.
    const length = isStored ? packed.length : size;
    this.allowance.spend(length);
    const bytes = allocate(length, what);
    // A copy, since a reader may take its bytes to start their buffer, and a model may keep them.
    if (isStored)
      await inSteps(
        this.reading,
        length,
        (start, end) => bytes.set(packed.subarray(start, end), start),
        BYTES_PER_COPY,
      );
    else await this.#inflate(bytes, what);
    return this.allowance.cover(bytes);
  }

  blob(): Promise<Blob> {
    return (this.#blob ??= this.bytes().then((bytes) => toBlob(bytes, this.reading)));
  }

  /** Frames the data as gzip, which has the same checksum, so that the browser verifies it. */
  async #inflate(bytes: Bytes, what: string): Promise<void> {
    const gzip = [GZIP_HEADER, this.record.packed, gzipTrailer(this.record)];
    let length = 0;
    await inflate(gzip, `${what} is corrupt`, this.reading, (piece) => {
      if (length + piece.length > bytes.length)
        throw invalidModel(`${what} unpacks to more than the ${bytes.length} bytes that its header states`);
      bytes.set(piece, length);
      length += piece.length;
    });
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
