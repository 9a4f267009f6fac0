import { asDiagnostic, Diagnostic } from '../../../diagnostics/diagnostic.js';
import { loadFailed, pauser } from '../../files/index.js';
import { TABLES } from '../../table/index.js';
import { checkVertices } from '../shape-input.js';
import { cellsOf, emptyGrid, fillRow, isMissing, withoutEmptyEnds, type Grid } from './grid.js';

const isLabel = (cell: string): boolean => !isMissing(cell) && isNaN(+cell);

/** The cells as numbers, if each is past the one before, or each short of it. */
function coordinates(cells: string[]): number[] | undefined {
  const numbers = cells.map((cell) => (cell ? +cell : NaN));
  const sign = Math.sign(numbers[1] - numbers[0]);
  return numbers.every((value, i) => !i || sign * (value - numbers[i - 1]) > 0) ? numbers : undefined;
}

/** Whether the first column and another hold each pair of their values once, as the coordinates of a grid do. */
function listsPoints(rows: string[][]): boolean {
  const [first, ...others] = [0, 1, 2].map((column) => new Set(rows.map((row) => row[column])).size);
  return first > 2 && others.some((other) => other > 2 && first * other === rows.length);
}

/** A matrix, less the header and the first column of labels that pandas, R and spreadsheets add. */
async function gridOfCells(rows: string[][], pause: () => Promise<void>): Promise<Grid> {
  const [header = [], ...body] = rows;
  const firstCells = body.map(([cell]) => cell);
  const [xs, zs] = [coordinates(header.slice(1)), coordinates(firstCells)];
  const isNumbered = header.length > 2 && header.every((cell, i) => cell === String(i));
  const hasLabels = header.slice(1).some(isLabel);
  const isPivot = xs && zs && (!header[0] || isLabel(header[0]));
  if (header.length < 5 && (hasLabels ? body.length > 4 * header.length : listsPoints(rows)))
    throw new Diagnostic(
      'invalid-value',
      'it seems to have a row for each point. Such a table goes in a <gl-buffer> in the mesh.',
    );
  if (isNumbered && !body.some((row) => row.some((cell) => cell.includes('.'))))
    throw new Diagnostic(
      'invalid-value',
      'its first row counts from 0, and may be a header. If it is, remove it. If it holds heights, write its 0 as 0.0.',
    );
  const hasHeader = hasLabels || isNumbered || isPivot;
  const hasIndex = (hasHeader && !header[0]) || isPivot || (body.length > 0 && firstCells.every(isLabel));
  const cells = (hasHeader ? body : rows).map((row) => (hasIndex ? row.slice(1) : row));
  const grid = emptyGrid(cells);
  for (let row = 0; row < cells.length; row++) {
    fillRow(grid, cells, row);
    await pause();
  }
  return isPivot ? { ...grid, xs, zs } : grid;
}

export async function loadGrid(url: string, signal: AbortSignal): Promise<Grid> {
  const { loadMatrix } = await TABLES.load();
  try {
    // A header, labels and a separator at the end of each row are no vertices.
    const matrix = await loadMatrix(url, signal, (rows, columns) =>
      checkVertices((rows - 1) * (columns - 2)),
    );
    const rows = typeof matrix === 'string' ? cellsOf(matrix) : withoutEmptyEnds(matrix);
    const grid = await gridOfCells(rows, pauser(signal));
    if (grid.heights.length) return grid;
  } catch (caught) {
    const fault = asDiagnostic(caught);
    throw fault.code === 'load-failed' ? fault : loadFailed(url, fault.message.replace(/\.$/, ''));
  }
  throw loadFailed(url, 'it has no numbers');
}
