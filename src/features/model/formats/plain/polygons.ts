import earcut from 'earcut';
import { checkLimit, LIMITS } from '../../../../diagnostics/limits.js';
import type { Reading } from '../reading.js';
import { findInSteps, integerList, type List } from './lists.js';

/** Faces with any number of corners. */
export interface Polygons {
  /** x y z for each vertex. */
  positions: Float32Array;
  /** The vertex at each corner, face after face. */
  corners: Int32Array;
  /** How many corners each face has. */
  sizes: Int32Array;
}

const CORNERS_BETWEEN_PAUSES = 1 << 13;

/** The normal of the triangle of corners `first`, `second` and `second + 1`, with twice its area as length. */
function triangleNormal(
  { positions, corners }: Polygons,
  first: number,
  second: number,
  out: Float64Array,
): void {
  const a = 3 * corners[first];
  const b = 3 * corners[second];
  const c = 3 * corners[second + 1];
  const ux = positions[b] - positions[a];
  const uy = positions[b + 1] - positions[a + 1];
  const uz = positions[b + 2] - positions[a + 2];
  const vx = positions[c] - positions[a];
  const vy = positions[c + 1] - positions[a + 1];
  const vz = positions[c + 2] - positions[a + 2];
  out[0] = uy * vz - uz * vy;
  out[1] = uz * vx - ux * vz;
  out[2] = ux * vy - uy * vx;
}

const piece = new Float64Array(3);
const whole = new Float64Array(3);

/** The face's normal, with twice its area as length. Valid until the next call. */
export function faceNormal(polygons: Polygons, first: number, size: number): Float64Array {
  whole[0] = whole[1] = whole[2] = 0;
  for (let second = first + 1; second < first + size - 1; second++) {
    triangleNormal(polygons, first, second, piece);
    for (let axis = 0; axis < 3; axis++) whole[axis] += piece[axis];
  }
  return whole;
}

/** A fan covers the face exactly when none of its triangles faces backwards. */
function isFan(polygons: Polygons, first: number, size: number): boolean {
  const normal = faceNormal(polygons, first, size);
  for (let second = first + 1; second < first + size - 1; second++) {
    triangleNormal(polygons, first, second, piece);
    if (piece[0] * normal[0] + piece[1] * normal[1] + piece[2] * normal[2] < 0) return false;
  }
  return true;
}

function cutConcave(polygons: Polygons, first: number, size: number, triangles: List<Int32Array>): void {
  checkLimit('corners in a concave face', size, LIMITS.concaveCorners);
  const normal = faceNormal(polygons, first, size);
  const extents = normal.map(Math.abs);
  const axis = extents.indexOf(Math.max(...extents));
  // Project the face as seen from its front, since earcut winds triangles anticlockwise.
  const [across, up] = normal[axis] > 0 ? [axis + 1, axis + 2] : [axis + 2, axis + 1];
  const outline: number[] = [];
  for (const vertex of polygons.corners.subarray(first, first + size))
    outline.push(polygons.positions[3 * vertex + (across % 3)], polygons.positions[3 * vertex + (up % 3)]);
  for (const corner of earcut(outline)) triangles.add(first + corner);
}

/** Calls `visit` with the index of each face's first corner, and lets the page run between faces. */
export async function forEachFace(
  reading: Reading,
  sizes: Int32Array,
  visit: (first: number, size: number) => void,
): Promise<void> {
  let face = 0;
  let first = 0;
  const visitUpTo = (end: number): void => {
    for (; face < sizes.length && first < end; first += sizes[face++]) visit(first, sizes[face]);
  };
  while (face < sizes.length) {
    visitUpTo(first + CORNERS_BETWEEN_PAUSES);
    await reading.pause();
  }
}

/**
 * `values` has one entry for each corner, and the result has three of them for each triangle. Triangles keep their
 * face's winding, and a face of fewer than three corners gives none.
 */
export async function triangulate(
  polygons: Polygons,
  values: Int32Array,
  reading: Reading,
): Promise<Int32Array> {
  if ((await findInSteps(polygons.sizes, reading, (size) => size !== 3)) < 0) return values;
  const triangles = integerList();
  await forEachFace(reading, polygons.sizes, (first, size) => {
    const start = triangles.length;
    if (size > 3 && !isFan(polygons, first, size)) cutConcave(polygons, first, size, triangles);
    else
      for (let second = first + 1; second < first + size - 1; second++)
        triangles.add3(first, second, second + 1);
    const { items, length } = triangles;
    for (let at = start; at < length; at++) items[at] = values[items[at]];
  });
  return triangles.view();
}
