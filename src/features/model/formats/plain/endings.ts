// Text formats have no mark at their end. A last line without a line end is common in files that people type, so
// it is a sign of a cut only together with another.

import { warning, type Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { decodeText } from './scanner.js';

const LINE_FEED = 10;
const RETURN = 13;

/** What follows the last line end. */
export const unfinishedLine = (bytes: Uint8Array): string =>
  decodeText(bytes.subarray(bytes.findLastIndex((byte) => byte === LINE_FEED || byte === RETURN) + 1));

/** Whether a line ends with an index that one more digit would leave at `largest` or under. */
export function mayLackDigit(line: string, largest: number): boolean {
  const index = Number(/\d+$/.exec(line.slice(-20))?.[0]);
  return index > 0 && 10 * index <= largest;
}

export const mayBeCut = (what = 'the file'): Diagnostic =>
  warning('invalid-model', `${what} stops in the middle of a line, so it may be cut short.`);
