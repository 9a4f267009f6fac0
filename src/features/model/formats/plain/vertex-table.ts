import { integerList } from './lists.js';

const NONE = -1;

/** Past this many entries at one position, such as the tip of a cone, a duplicate costs less than a search. */
const LONGEST_SEARCH = 32;

/** Numbers each different combination of a position and two other indices, in order of first use. */
export class VertexTable {
  readonly positions = integerList();
  readonly seconds = integerList();
  readonly thirds = integerList();
  /** The entries at one position form a chain, from the latest back. */
  readonly #latest: Int32Array;
  readonly #previous = integerList();

  constructor(positionCount: number) {
    this.#latest = new Int32Array(positionCount).fill(NONE);
  }

  numberOf(position: number, second: number, third: number): number {
    const latest = this.#latest[position];
    for (let entry = latest, steps = 0; entry !== NONE && steps < LONGEST_SEARCH; steps++) {
      if (this.seconds.items[entry] === second && this.thirds.items[entry] === third) return entry;
      entry = this.#previous.items[entry];
    }
    this.positions.add(position);
    this.seconds.add(second);
    this.thirds.add(third);
    this.#previous.add(latest);
    return (this.#latest[position] = this.positions.length - 1);
  }

  /** Takes time in proportion to the entries, not the positions, since a file may have thousands of small groups. */
  clear(): void {
    const { items, length } = this.positions;
    for (let entry = 0; entry < length; entry++) this.#latest[items[entry]] = NONE;
    for (const list of [this.positions, this.seconds, this.thirds, this.#previous]) list.length = 0;
  }
}
