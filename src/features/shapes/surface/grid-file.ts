import { asDiagnostic, Diagnostic } from '../../../diagnostics/diagnostic.js';
import { fetchFile, loadFailed, readText } from '../../files/index.js';
import { cellsOf, gridOfRows, isMissing, type Grid } from './grid.js';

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
function gridOfCells(rows: string[][]): Grid {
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
  const grid = gridOfRows((hasHeader ? body : rows).map((row) => row.slice(Number(!!hasIndex))));
  return isPivot ? { ...grid, xs, zs } : grid;
}

export async function loadGrid(url: string, signal: AbortSignal): Promise<Grid> {
  const text = await readText(await fetchFile(url, signal));
  try {
    const grid = gridOfCells(cellsOf(text));
    if (grid.heights.length) return grid;
  } catch (caught) {
    throw loadFailed(url, asDiagnostic(caught).message.replace(/\.$/, ''));
  }
  throw loadFailed(url, 'it has no numbers');
}
