import { Diagnostic } from '../../diagnostics/diagnostic.js';

/** A fault in a table. For a file, the caller adds the file's name to the message. */
export const invalid = (cause: string): Diagnostic => new Diagnostic('invalid-value', `${cause}.`);

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const strayQuote = (line: number): Diagnostic =>
  invalid(`line ${line} has a quote that does not end its cell`);
