import { Decompress } from 'fzstd';

/** The decoder works through all that it is given in one task. */
const BYTES_PER_PUSH = 1 << 15;

/** Unpacks a Zstandard stream that must hold exactly `size` bytes. */
export async function unzstd(
  packed: Uint8Array,
  size: number,
  pause: () => Promise<void>,
): Promise<Uint8Array> {
  const corrupt = new Error('one of its Zstandard streams is corrupt.');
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
