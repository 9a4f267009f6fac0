/** The bytes that are decoded and read between two chances to pause. */
const PIECE_BYTES = 1 << 15;

/** Decodes a file as it arrives: UTF-8, or what Excel saves, which is UTF-16 with a byte-order mark or Windows-1252. */
export async function* textPieces(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  const decode = (bytes: Uint8Array, stream: boolean): string => {
    const marked = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
    decoder ??= new TextDecoder(marked, { fatal: !marked });
    try {
      return decoder.decode(bytes, { stream: stream && decoder.encoding !== 'utf-8' });
    } catch {
      return (decoder = new TextDecoder('windows-1252')).decode(bytes);
    }
  };
  let held = new Uint8Array(0);
  for await (const chunk of chunks)
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      let bytes = chunk.subarray(at, at + PIECE_BYTES);
      if (held.length) {
        const joined = new Uint8Array(held.length + bytes.length);
        joined.set(held);
        joined.set(bytes, held.length);
        bytes = joined;
      }
      // A piece ends with an ASCII byte, so that no half of a character is lost with a decoder that gives up.
      const end =
        bytes.findLastIndex((byte) => byte < 128) + 1 || (bytes.length > PIECE_BYTES ? bytes.length : 0);
      held = bytes.slice(end);
      if (end) yield decode(bytes.subarray(0, end), true);
    }
  yield decode(held, false);
}
