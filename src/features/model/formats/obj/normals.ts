import { findInSteps, integerList } from '../plain/lists.js';
import { faceNormal, forEachFace } from '../plain/polygons.js';
import { isZeroAt, normalize } from '../plain/submeshes.js';
import { VertexTable } from '../plain/vertex-table.js';
import { inSteps, type Reading } from '../reading.js';
import { NONE, type ObjFile, type Piece } from './statements.js';

/** Clears the indices of missing or zero normals, and returns how many corners still have a normal. */
function dropUnusable(indices: Int32Array, normals: Float32Array, hasZeros: boolean): number {
  let usable = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    const index = indices[corner];
    if (index === NONE) continue;
    if (3 * index >= normals.length || (hasZeros && isZeroAt(normals, index))) indices[corner] = NONE;
    else usable++;
  }
  return usable;
}

/**
 * Gives a normal to each corner that lacks one: its face's, or the mean of the faces of its smoothing group that
 * meet there, across groups and materials. A piece that is flat throughout needs none, and is left without.
 */
export async function completeNormals(file: ObjFile, pieces: Piece[], reading: Reading): Promise<void> {
  const { normals } = file;
  const positions = file.positions.view();
  const givenCount = normals.length;
  const hasZeros = (await normalize(normals.view(), reading)) > 0;
  const meetings = new VertexTable(positions.length / 3);
  const normalOfMeeting = integerList();
  const addNormal = (): number => normals.extend(3) / 3;

  function smoothNormalAt(position: number, group: number): number {
    const meeting = meetings.numberOf(position, group, 0);
    if (meeting === normalOfMeeting.length) normalOfMeeting.add(addNormal());
    return normalOfMeeting.items[meeting];
  }

  for (const piece of pieces) {
    const indices = piece.normals.view();
    const given = normals.items.subarray(0, givenCount);
    let usable = 0;
    await inSteps(reading, indices.length, (start, end) => {
      usable += dropUnusable(indices.subarray(start, end), given, hasZeros);
    });
    if (piece.mode !== 'triangles') indices.fill(NONE);
    if (piece.mode !== 'triangles' || usable === indices.length) continue;
    if (!usable && (await findInSteps(piece.smoothing.view(), reading, Boolean)) < 0) continue;

    const polygons = { positions, corners: piece.positions.view(), sizes: piece.sizes.view() };
    let face = 0;
    await forEachFace(reading, polygons.sizes, (first, size) => {
      const group = piece.smoothing.items[face++];
      const normal = faceNormal(polygons, first, size);
      let flat: number | undefined;
      for (let corner = first; corner < first + size; corner++) {
        if (indices[corner] !== NONE) continue;
        const index = group ? smoothNormalAt(polygons.corners[corner], group) : (flat ??= addNormal());
        for (let axis = 0; axis < 3; axis++) normals.items[3 * index + axis] += normal[axis];
        indices[corner] = index;
      }
    });
  }

  const made = normals.view().subarray(givenCount);
  // Faces with no area, or back to back, leave a zero normal, which a shader would normalise to NaN.
  if (await normalize(made, reading))
    for (let at = 0; at < made.length; at += 3) if (isZeroAt(made, at / 3)) made[at + 2] = 1;
}
