import { checkLimit, LIMITS } from '../../../../diagnostics/limits.js';
import { getOrAdd } from '../../../../support/collections.js';
import { invalidModel, type Reading } from '../reading.js';

export type Bytes = Uint8Array<ArrayBuffer>;

/** A browser inflates all that it is given in one task, and a byte can stand for a thousand. */
const BYTES_PER_WRITE = 1 << 13;

/** How much may be unpacked from one file. */
export class Allowance {
  readonly #limit: number;
  #spent = 0;

  static readonly #ofBytes = new WeakMap<Bytes, Allowance>();

  static of(packed: Bytes): Allowance {
    return getOrAdd(Allowance.#ofBytes, packed, () => new Allowance(packed.length));
  }

  private constructor(fileBytes: number) {
    this.#limit = Math.min(
      LIMITS.modelBytes,
      LIMITS.modelBytesOfAnyFile + LIMITS.modelBytesPerFileByte * fileBytes,
    );
  }

  spend(bytes: number): void {
    checkLimit('bytes of unpacked data', this.#spent + bytes, this.#limit);
    this.#spent += bytes;
  }

  /** Has an unpacked file share this allowance, so that packing a file twice gains nothing. */
  cover(unpacked: Bytes): Bytes {
    Allowance.#ofBytes.set(unpacked, this);
    return unpacked;
  }
}

/** Inflates the gzip data that `parts` make up, and hands on each piece. `fault` is the message for bad data. */
export async function inflate(
  parts: readonly Bytes[],
  fault: string,
  { pause }: Pick<Reading, 'pause'>,
  take: (piece: Bytes) => void,
): Promise<void> {
  const { readable, writable } = new DecompressionStream('gzip');
  const reader = readable.getReader();
  const writer = writable.getWriter();
  async function feed(): Promise<void> {
    for (const part of parts)
      for (let at = 0; at < part.length; at += BYTES_PER_WRITE)
        await writer.write(part.subarray(at, at + BYTES_PER_WRITE));
    await writer.close();
  }
  // A write that fails makes the next read fail too.
  feed().catch(() => undefined);
  try {
    for (;;) {
      const { value } = await reader.read().catch(() => Promise.reject(invalidModel(fault)));
      if (!value) return;
      take(value);
      await pause();
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
}
