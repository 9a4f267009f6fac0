/**
 * Fills in x y z w from a quaternion's three smallest parts, which come in order. `largest` is the index of the part that
 * was left out, and `first` is 3 if the order is w x y z and otherwise 0.
 */
export function fromSmallestThree(
  out: Float32Array,
  first: number,
  largest: number,
  a: number,
  b: number,
  c: number,
): void {
  out[(first + largest) & 3] = Math.sqrt(Math.max(0, 1 - a * a - b * b - c * c));
  out[(first + (largest > 0 ? 0 : 1)) & 3] = a;
  out[(first + (largest > 1 ? 1 : 2)) & 3] = b;
  out[(first + (largest > 2 ? 2 : 3)) & 3] = c;
}

/** A small part that is stored as a whole number from 0 to `most`. */
export const smallPart = (stored: number, most: number): number => (stored / most - 0.5) * Math.SQRT2;
