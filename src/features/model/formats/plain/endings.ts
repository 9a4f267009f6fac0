// Text formats have no end marker. Hand-written files often lack a final line end, so a missing one suggests
// truncation only together with some other sign.

import { warning, type Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { decodeText } from './scanner.js';

const LINE_FEED = 10;
const RETURN = 13;

/** What follows the last line end. */
export const unfinishedLine = (bytes: Uint8Array): string =>
  decodeText(bytes.subarray(bytes.findLastIndex((byte) => byte === LINE_FEED || byte === RETURN) + 1));

/** Whether the index that ends a line may have lost a digit: with one more, it could still be at most `largest`. */
export function mayLackDigit(line: string, largest: number): boolean {
  const index = Number(/\d+$/.exec(line.slice(-20))?.[0]);
  return index > 0 && 10 * index <= largest;
}

export const mayBeCut = (what = 'the file'): Diagnostic =>
  warning('invalid-model', `${what} stops in the middle of a line, so it may be cut short.`);
