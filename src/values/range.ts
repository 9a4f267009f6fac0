import { expected } from '../diagnostics/diagnostic.js';
import { finite, isList } from './parsers.js';

/** An end that is `undefined` is left to the data. */
export type Range = readonly [low: number | undefined, high: number | undefined];

const ISO_DATE = /^\d{4}-\d\d(-\d\d(T[\d:.]+(Z|[+-][\d:]+)?)?)?$/i;

function readEnd(end: unknown): number | undefined {
  if (end === null || end === undefined || /^auto$/i.test(String(end))) return undefined;
  // As in a table, a time without a zone is in UTC.
  const isDate = typeof end === 'string' && ISO_DATE.test(end);
  return finite(isDate ? Date.parse(end.replace(/T[\d:.]+$/i, '$&Z')) : end instanceof Date ? +end : end);
}

/** Two numbers, ISO dates, `Date`s or `auto`s. A date gives milliseconds since 1970. */
export function readRange(input: unknown): Range {
  const ends = isList(input)
    ? Array.from(input)
    : (String(input)
        .replace(/(\d{4}-\d\d-\d\d) (?=\d\d:)/g, '$1T')
        .match(/[^\s,;[\]()"']+/g) ?? []);
  if (ends.length !== 2) throw expected('two numbers or dates, of which either may be auto');
  return [readEnd(ends[0]), readEnd(ends[1])];
}
