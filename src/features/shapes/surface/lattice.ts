// Joins the points of a grid into triangles or lines, and finds their normals.

import { Interned } from '../../../support/identity.js';
import { Data } from '../../../values/data.js';

export interface Lattice {
  columns: number;
  rows: number;
  /** x y z for each vertex. */
  points: Float64Array;
  /** The vertex at each place, row by row, or -1 for a hole. */
  vertices: Int32Array;
  /** Whether every place holds the vertex of its own number. */
  isPlain: boolean;
  /** Whether the columns and rows run so that the usual winding would face down. */
  isMirrored: boolean;
}

/** Plain lattices of one size share their lists, so that new heights upload no indices or uvs. */
const lists = new Interned<Data>();

const shared = (name: string, lattice: Lattice, make: () => Uint32Array | Float32Array): Data =>
  lattice.isPlain
    ? lists.get([name, lattice.columns, lattice.rows, lattice.isMirrored].join(), () => new Data(make()))
    : new Data(make());

/** A cell that lacks one corner keeps the triangle of the other three. */
function triangles({ columns, rows, vertices, isMirrored }: Lattice): Uint32Array {
  const corners = new Uint32Array(6 * (columns - 1) * (rows - 1));
  let length = 0;
  const add = (a: number, b: number, c: number): void => {
    if ((a | b | c) < 0) return;
    corners[length++] = a;
    corners[length++] = isMirrored ? c : b;
    corners[length++] = isMirrored ? b : c;
  };
  for (let at = 0; at < columns * (rows - 1); at++) {
    if (at % columns === columns - 1) continue;
    const back = vertices[at];
    const right = vertices[at + 1];
    const front = vertices[at + columns];
    const across = vertices[at + columns + 1];
    const isTurned = (right | front) < 0;
    add(back, front, isTurned ? across : right);
    add(isTurned ? back : front, across, right);
  }
  return corners.subarray(0, length);
}

function edges({ columns, vertices }: Lattice): Uint32Array {
  const ends: number[] = [];
  vertices.forEach((vertex, at) => {
    for (const other of [(at + 1) % columns ? vertices[at + 1] : -1, vertices[at + columns] ?? -1])
      if ((vertex | other) >= 0) ends.push(vertex, other);
  });
  return Uint32Array.from(ends);
}

export function indicesOf(lattice: Lattice, mode: 'triangles' | 'lines' | 'points'): Data {
  const points = (): Uint32Array => Uint32Array.from(lattice.vertices.filter((vertex) => vertex >= 0));
  return shared(mode, lattice, () => ({ triangles, lines: edges, points })[mode](lattice));
}

/** A texture lies on the surface as on a map: its top is at the first row. */
export const uvsOf = (lattice: Lattice): Data =>
  shared('uvs', lattice, () => {
    const { columns, rows, points, vertices } = lattice;
    const uvs = new Float32Array((points.length / 3) * 2);
    vertices.forEach((vertex, at) => {
      if (vertex < 0) return;
      uvs[2 * vertex] = (at % columns) / (columns - 1);
      uvs[2 * vertex + 1] = 1 - Math.floor(at / columns) / (rows - 1);
    });
    return uvs;
  });

/** From central differences, which unlike a mean of triangles do not lean with the diagonals. Edges use one side. */
export function normalsOf({ columns, points, vertices, isMirrored }: Lattice): Data {
  const normals = new Float32Array(points.length);
  /** The place one step along a row or a column, or the same place at an edge or beside a hole. */
  const beside = (at: number, step: number): number => {
    const to = at + step;
    const isInside = step === 1 ? to % columns : step === -1 ? at % columns : to >= 0 && to < vertices.length;
    return isInside && vertices[to] >= 0 ? to : at;
  };
  const hasSlope = (at: number, step: number): boolean => beside(at, -step) !== beside(at, step);
  /** The tip of a lone triangle has no neighbour one way, and takes the slope of the place beside it. */
  const slopePlace = (at: number, step: number, across: number): number =>
    hasSlope(at, step) ? at : beside(at, hasSlope(beside(at, across), step) ? across : -across);
  for (let at = 0; at < vertices.length; at++) {
    const vertex = vertices[at];
    if (vertex < 0) continue;
    const inRow = slopePlace(at, 1, columns);
    const inColumn = slopePlace(at, columns, 1);
    const left = 3 * vertices[beside(inRow, -1)];
    const right = 3 * vertices[beside(inRow, 1)];
    const back = 3 * vertices[beside(inColumn, -columns)];
    const front = 3 * vertices[beside(inColumn, columns)];
    const ax = points[front] - points[back];
    const ay = points[front + 1] - points[back + 1];
    const az = points[front + 2] - points[back + 2];
    const bx = points[right] - points[left];
    const by = points[right + 1] - points[left + 1];
    const bz = points[right + 2] - points[left + 2];
    const x = ay * bz - az * by;
    const y = az * bx - ax * bz;
    const z = ax * by - ay * bx;
    const length = Math.sqrt(x * x + y * y + z * z) * (isMirrored ? -1 : 1) || 1;
    normals[3 * vertex] = x / length;
    normals[3 * vertex + 1] = y / length;
    normals[3 * vertex + 2] = z / length;
  }
  return new Data(normals);
}
