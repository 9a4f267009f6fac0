// Slicers save multi-colour painting as a code on each triangle: a tree of subdivisions with a filament at each leaf.
// The code is in hexadecimal, and is read from its end.

import type { Mesh } from './mesh.js';

/** Calls `take` with the corners of each leaf, and its filament from 1, or 0 where it is not painted. */
export type TakeLeaf = (a: number, b: number, c: number, filament: number) => void;

/** Far finer than any slicer divides, and than 32-bit positions can tell apart. */
const DEEPEST = 64;

/** Divides a triangle as its code says, and adds the vertices that this needs to the mesh. */
export function dividePainted(mesh: Mesh, triangle: number, take: TakeLeaf): void {
  const { positions, corners } = mesh;
  let at = mesh.paintEnds.items[triangle];

  /** Past the start of the code, all is unpainted. */
  function nextDigit(): number {
    const digit = parseInt(String.fromCharCode(mesh.xml![at - 1]), 16);
    if (Number.isNaN(digit)) return 0;
    at--;
    return digit;
  }

  function middle(from: number, to: number): number {
    const along = (axis: number): number =>
      (positions.items[3 * from + axis] + positions.items[3 * to + axis]) / 2;
    positions.add3(along(0), along(1), along(2));
    return positions.length / 3 - 1;
  }

  /** Two bits hold filaments up to 2. Past that, further digits add to it for as long as they are full. */
  function filamentOf(bits: number): number {
    let filament = bits;
    for (let digit = bits === 3 ? 15 : 0; digit === 15; filament += digit) digit = nextDigit();
    return filament;
  }

  function divide(vertices: number[], depth: number): void {
    const digit = depth < DEEPEST ? nextDigit() : 0;
    const splitSides = digit & 3;
    if (!splitSides) return take(vertices[0], vertices[1], vertices[2], filamentOf(digit >> 2));
    // The high bits name the corner that is opposite the one split side, or between the two.
    const [a, b, c] = [0, 1, 2].map((step) => vertices[((digit >> 2) + step) % 3]);
    const bc = splitSides === 2 ? -1 : middle(b, c);
    const [ab, ca] = splitSides === 1 ? [-1, -1] : [middle(a, b), middle(c, a)];
    const children =
      splitSides === 1
        ? [
            [bc, c, a],
            [a, b, bc],
          ]
        : splitSides === 2
          ? [
              [b, c, ca],
              [ab, b, ca],
              [a, ab, ca],
            ]
          : [
              [ab, bc, ca],
              [bc, c, ca],
              [ab, b, bc],
              [a, ab, ca],
            ];
    for (const child of children) divide(child, depth + 1);
  }

  divide(
    [0, 1, 2].map((corner) => corners.items[3 * triangle + corner]),
    0,
  );
}
