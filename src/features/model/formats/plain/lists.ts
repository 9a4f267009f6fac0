import { checkLimit, LIMITS } from '../../../../diagnostics/limits.js';
import type { Reading } from '../reading.js';

/** A growable typed array, for counts that no header gives reliably. */
export class List<Items extends Float32Array | Int32Array> {
  /** The backing array, which has spare capacity and is replaced as the list grows. */
  items: Items;
  length = 0;

  constructor(private readonly ItemArray: new (length: number) => Items) {
    this.items = new ItemArray(12);
  }

  /** Appends `count` zeros, and returns the index of the first. */
  extend(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.items.length) this.#grow();
    return start;
  }

  #grow(): void {
    checkLimit('numbers', this.length, LIMITS.numbers);
    const items = new this.ItemArray(Math.min(2 * this.length, LIMITS.numbers));
    items.set(this.items);
    this.items = items;
  }

  add(value: number): void {
    const at = this.extend(1);
    this.items[at] = value;
  }

  add3(a: number, b: number, c: number): void {
    const at = this.extend(3);
    const { items } = this;
    items[at] = a;
    items[at + 1] = b;
    items[at + 2] = c;
  }

  /** A view without a copy, valid until the list next grows. */
  view(): Items {
    return this.items.subarray(0, this.length) as Items;
  }

  /** A copy without the spare capacity, for data that is kept. */
  copy(): Items {
    return this.items.slice(0, this.length) as Items;
  }
}

export const floatList = (): List<Float32Array> => new List<Float32Array>(Float32Array);
export const integerList = (): List<Int32Array> => new List<Int32Array>(Int32Array);

const ITEMS_BETWEEN_PAUSES = 1 << 14;

/** Does work on `count` items a range at a time, and lets the page run between ranges. */
export async function inSteps(
  reading: Reading,
  count: number,
  work: (start: number, end: number) => void,
): Promise<void> {
  for (let start = 0; start < count; start += ITEMS_BETWEEN_PAUSES) {
    work(start, Math.min(count, start + ITEMS_BETWEEN_PAUSES));
    await reading.pause();
  }
}

/** Whether a value is finite as a 32-bit float. */
export const isFiniteFloat = (value: number): boolean => Math.abs(value) < 3.4e38;
