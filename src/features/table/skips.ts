/** A hash of where rows were skipped, by which two tables are known to have skipped the same ones. */
export class Skips {
  #hash = 0;
  #last = -1;
  #hashBeforeLast = 0;

  /** Records a row that was skipped after `kept` rows. */
  add(kept: number): void {
    if (kept !== this.#last) this.#hashBeforeLast = this.#hash;
    this.#last = kept;
    this.#hash = (Math.imul(this.#hash, 0x01000193) + kept + 1) | 0;
  }

  /** Rows after the last of the `kept` shift no others, and so do not count. It is 0 if there are only those. */
  hash(kept: number): number {
    return this.#last === kept ? this.#hashBeforeLast : this.#hash;
  }
}
