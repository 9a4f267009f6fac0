import { checkLimit, LIMITS } from '../../../../diagnostics/limits.js';
import type { NumberArray } from '../../../../values/data.js';
import { inSteps, type Pausing } from '../reading.js';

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
}

export const floatList = (): List<Float32Array> => new List<Float32Array>(Float32Array);
export const integerList = (): List<Int32Array> => new List<Int32Array>(Int32Array);

/** Copies numbers to an array of the same length, of any type. */
export async function copyInto<Items extends NumberArray>(
  to: Items,
  from: NumberArray,
  reading: Pausing,
): Promise<Items> {
  await inSteps(reading, from.length, (start, end) => to.set(from.subarray(start, end), start));
  return to;
}

/** A copy of a view, without the spare capacity of its list, for data that is kept. */
export const copyOf = (floats: Float32Array, reading: Pausing): Promise<Float32Array> =>
  copyInto(new Float32Array(floats.length), floats, reading);

/** The index of the first item that passes a test, or -1. */
export async function findInSteps(
  items: NumberArray,
  reading: Pausing,
  test: (item: number) => boolean,
): Promise<number> {
  let found = -1;
  await inSteps(reading, items.length, (start, end) => {
    for (let at = start; found < 0 && at < end; at++) if (test(items[at])) found = at;
  });
  return found;
}

/** Whether a value is finite as a 32-bit float. */
export const isFiniteFloat = (value: number): boolean => Math.abs(value) < 3.4e38;
