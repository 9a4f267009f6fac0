export type Bytes = Uint8Array<ArrayBuffer>;

/** Reads a file that arrives in pieces of any length. */
export class ByteQueue {
  readonly #source: AsyncIterator<Bytes>;
  readonly #pieces: Bytes[] = [];
  /** Bytes that have arrived and have not been taken. */
  length = 0;

  constructor(pieces: AsyncIterable<Bytes>) {
    this.#source = pieces[Symbol.asyncIterator]();
  }

  /** Waits until this many bytes are here. Returns false if the file ends first. */
  async has(length: number): Promise<boolean> {
    while (this.length < length) {
      const { done, value } = await this.#source.next();
      if (done) return false;
      this.#pieces.push(value);
      this.length += value.length;
    }
    return true;
  }

  /** A copy of the next bytes: fewer if the file ends. */
  async peek(length: number): Promise<Bytes> {
    await this.has(length);
    return this.#copy(new Uint8Array(Math.min(length, this.length)));
  }

  /** Fills `bytes` with as many, which must be here. */
  takeInto(bytes: Bytes): Bytes {
    const pieces = this.#pieces;
    let left = this.#copy(bytes).length;
    this.length -= left;
    while (pieces.length && pieces[0].length <= left) left -= pieces.shift()!.length;
    if (left) pieces[0] = pieces[0].subarray(left);
    return bytes;
  }

  async rest(): Promise<Bytes> {
    await this.has(Infinity);
    const bytes = this.#pieces.length === 1 ? this.#pieces[0] : this.#copy(new Uint8Array(this.length));
    this.#pieces.length = this.length = 0;
    return bytes;
  }

  /** Up to `count` rows of `size` bytes, in batches. Each batch starts one buffer, which the next writes over. */
  async *rows(size: number, count: number, batch: number): AsyncGenerator<Bytes> {
    const buffer = new Uint8Array(size * batch);
    while (count && (await this.has(size))) {
      const rows = Math.min(count, batch, Math.floor(this.length / size));
      count -= rows;
      yield this.takeInto(buffer.subarray(0, rows * size));
    }
  }

  #copy(bytes: Bytes): Bytes {
    for (let at = 0, i = 0; at < bytes.length; at += this.#pieces[i++].length)
      bytes.set(this.#pieces[i].subarray(0, bytes.length - at), at);
    return bytes;
  }
}
