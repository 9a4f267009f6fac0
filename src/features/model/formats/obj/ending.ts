import { mayBeCut, mayLackDigit, unfinishedLine } from '../plain/endings.js';
import { inSteps, invalidModel, type Reading } from '../reading.js';
import type { ObjFile, Piece } from './statements.js';

async function hasUnusedVertices(
  { positions }: ObjFile,
  pieces: Piece[],
  reading: Reading,
): Promise<boolean> {
  const isUsed = new Uint8Array(positions.length / 3);
  for (const { positions: corners } of pieces)
    await inSteps(reading, corners.length, (start, end) => {
      for (let at = start; at < end; at++) isUsed[corners.items[at]] = 1;
    });
  return isUsed.includes(0);
}

/** A corner's pattern of slashes: "1/2/3" gives "0/0/0". */
const formOf = (corner: string): string => corner.replace(/[-\d]+/g, '0');

/** Refuses a file that plainly stops inside a line, and warns of one that may. */
export async function checkEnding(
  bytes: Uint8Array,
  file: ObjFile,
  pieces: Piece[],
  reading: Reading,
): Promise<void> {
  const line = unfinishedLine(bytes);
  const [keyword, ...corners] = line.trim().toLowerCase().split(/\s+/);
  // A line that starts with a number continues the one before, and is too little to judge by.
  if (!/^[a-z]/.test(keyword) || keyword === 'end' || line.includes('#')) return;
  // Every other statement only prepares for faces, lines or points, so a whole file seldom ends with one.
  if (!/^[flp]$/.test(keyword) || !corners.length) return reading.report(mayBeCut());

  const forms = corners.map(formOf);
  const last = forms.pop()!;
  if (forms.length && forms.every((form) => form !== last && form.startsWith(last)))
    throw invalidModel('it is cut short, and ends inside a corner of a face');
  const counts = [file.positions.length / 3, file.uvs.length / 2, file.normals.length / 3];
  const lacksCorner = pieces.some(
    ({ sizes }) => sizes.view().at(-1) === corners.length && sizes.view().at(-2)! > corners.length,
  );
  if (
    lacksCorner ||
    mayLackDigit(line, counts[last.split('/').length - 1]) ||
    (await hasUnusedVertices(file, pieces, reading))
  )
    reading.report(mayBeCut());
}
