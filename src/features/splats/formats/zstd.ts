import { Decompress } from 'fzstd';

/** The decoder works through all that it is given in one task. */
const BYTES_PER_PUSH = 1 << 15;

/** The largest window that the reference decoder takes unasked. */
const MOST_WINDOW = 1 << 27;

/** The decoder allocates whatever window a frame asks for, and moves all of it for each block. */
function windowOf([, , , , flags, ...rest]: Uint8Array): number {
  if (!(flags & 32)) return 2 ** (10 + (rest[0] >> 3));
  // A frame in one segment has its content's size as its window, after any dictionary's id.
  const at = [0, 1, 2, 4][flags & 3];
  return rest.slice(at, at + 2 ** (flags >> 6)).reduceRight((value, byte) => 256 * value + byte, 0);
}

/** Unpacks a Zstandard stream that must hold exactly `size` bytes. */
export async function unzstd(
  packed: Uint8Array,
  size: number,
  pause: () => Promise<void>,
): Promise<Uint8Array> {
  const corrupt = new Error('one of its Zstandard streams is corrupt.');
  if (windowOf(packed.subarray(0, 18)) > Math.max(size, MOST_WINDOW)) throw corrupt;
  const bytes = new Uint8Array(size);
  let length = 0;
  const decoder = new Decompress((piece) => {
    bytes.set(piece, length);
    length += piece.length;
  });
  for (let at = 0; at < packed.length; at += BYTES_PER_PUSH) {
    try {
      decoder.push(packed.subarray(at, at + BYTES_PER_PUSH), at + BYTES_PER_PUSH >= packed.length);
    } catch {
      throw corrupt;
    }
    await pause();
  }
  if (length < size) throw corrupt;
  return bytes;
}
