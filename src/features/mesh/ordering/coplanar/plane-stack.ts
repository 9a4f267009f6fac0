import { clamp } from '../../../../support/numbers.js';
import { MOST_COMPARED } from '../draw-order.js';
import type { WorldFace } from './world-faces.js';

/** The latest turn of the faces under another, or -1, and whether any of them blends. */
export interface Underlay {
  turn: number;
  blends: boolean;
}

/**
 * One cell of the grid, with its faces in document order. A full cell drops its faces and keeps only their `Underlay`,
 * which then counts as lying under every later face in the cell.
 */
interface Cell extends Underlay {
  faces: (Underlay & { face: WorldFace })[];
}

const FACES_PER_CELL = 4;

function include(under: Underlay, { turn, blends }: Underlay): void {
  if (turn > under.turn) under.turn = turn;
  under.blends ||= blends;
}

/** Tiles that only touch do not overlap. */
const overlap = (a: WorldFace, b: WorldFace, axis: number): boolean =>
  Math.abs(a.center[axis] - b.center[axis]) <= 0.9999 * (a.half[axis] + b.half[axis]);

/** The faces laid in one plane so far. A uniform grid spares each face the comparison with distant ones. */
export class PlaneStack {
  hasOverlaps = false;
  readonly #cells: Cell[] = [];
  /** The grid along each of two world axes: where the grid starts, the number of cells, and the cells per unit. */
  readonly #axes: { axis: number; start: number; count: number; density: number }[];

  /** `faces` are all that will be laid. */
  constructor(faces: readonly WorldFace[]) {
    const { normal } = faces[0];
    const across = [0, 1, 2].sort((a, b) => Math.abs(normal[a]) - Math.abs(normal[b])).slice(0, 2);
    this.#axes = across.map((axis) => {
      let [start, end, squares] = [Infinity, -Infinity, 0];
      for (const { center, half } of faces) {
        start = Math.min(start, center[axis]);
        end = Math.max(end, center[axis]);
        squares += (2 * half[axis]) ** 2;
      }
      // A cell is no smaller than a typical face, or each face would be in many.
      const most = (end - start) / Math.sqrt(squares / faces.length);
      const count = Math.floor(Math.min(Math.sqrt(faces.length / FACES_PER_CELL), most)) || 1;
      return { axis, start, count, density: count / (end - start) };
    });
  }

  /** Adds to `under` the faces that a face overlaps. */
  findUnder(face: WorldFace, under: Underlay): void {
    const [{ axis: u }, { axis: v }] = this.#axes;
    for (const cell of this.#cellsOf(face)) {
      include(under, cell);
      this.hasOverlaps ||= cell.turn >= 0;
      for (const laid of cell.faces) {
        if (!overlap(face, laid.face, u) || !overlap(face, laid.face, v)) continue;
        include(under, laid);
        this.hasOverlaps = true;
      }
    }
  }

  add(face: WorldFace, turn: number, blends: boolean): void {
    const laid = { face, turn, blends };
    for (const cell of this.#cellsOf(face))
      if (cell.faces.push(laid) > MOST_COMPARED) for (const old of cell.faces.splice(0)) include(cell, old);
  }

  #cellsOf(face: WorldFace): Cell[] {
    const cells: Cell[] = [];
    const [left, right] = [this.#edge(face, 0, -1), this.#edge(face, 0, 1)];
    for (let row = this.#edge(face, 1, -1), top = this.#edge(face, 1, 1); row <= top; row++)
      for (let column = left; column <= right; column++)
        cells.push(
          (this.#cells[row * this.#axes[0].count + column] ??= { turn: -1, blends: false, faces: [] }),
        );
    return cells;
  }

  /** The column or row that one edge of a face is in. */
  #edge({ center, half }: WorldFace, which: number, side: number): number {
    const { axis, start, count, density } = this.#axes[which];
    return clamp(Math.floor((center[axis] + side * half[axis] - start) * density) || 0, 0, count - 1);
  }
}
