import { Download, pauser } from '../files/index.js';
import { CSV } from './chunks.js';
import { textPieces } from './text-pieces.js';

/** Numbers in brackets, as JSON and NumPy write them, and not a unit in a label. */
const BRACKETED = /\[\s*[-+.\d[]/;

/**
 * The cells of a file with a line for each row, with their numbers in plain form. For rows in brackets or on one line
 * it gives the text. `checkSize` may throw to stop the reading.
 */
export async function loadMatrix(
  url: string,
  signal: AbortSignal,
  checkSize: (rows: number, columns: number) => void,
): Promise<string[][] | string> {
  const pause = pauser(signal);
  const { chunks } = await new Download().open(url, signal);
  let text = '';
  for await (const piece of textPieces(chunks)) {
    text += piece;
    await pause();
  }
  if (!/[\r\n]/.test(text.trim()) || BRACKETED.test(text.replace(/^#.*/gm, ''))) return text;
  return (await CSV.load()).splitMatrix(text, (rows, columns) => (checkSize(rows, columns), pause()));
}
