import { expected } from '../../diagnostics/diagnostic.js';
import { attribute } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { boolean, finite, isList, onOff, text, type Parser, type TextInput } from '../../values/parsers.js';
import { SPATIAL_ATTRIBUTES } from '../mesh/index.js';

/** The values at an axis's start and end. NaN leaves one to the data. */
export type Range = readonly [from: number, to: number];

type RangeInput = ArrayLike<number | string | Date | null | undefined> | TextInput;

function rangeEnd(input: unknown): number {
  if (input === null || input === undefined || /^auto$/i.test(input as string)) return NaN;
  if (input instanceof Date) return finite(+input);
  if (typeof input !== 'string' || !/^\d{4}-\d\d/.test(input)) return finite(input);
  // As in a table, a time with no zone is in UTC.
  const time = Date.parse(/T[\d:.]+$/.test(input) ? `${input}Z` : input);
  return finite(Number.isNaN(time) ? input : time);
}

const range: Parser<Range, RangeInput> = Object.assign(
  (input: unknown): Range => {
    const words = (): string[] =>
      String(input)
        .replace(/(-\d\d) (?=\d\d:)/g, '$1T')
        .match(/[^\s,;[\]]+/g) ?? [];
    const ends = Array.from(isList(input) ? input : words(), rangeEnd);
    if (ends.length !== 2 || ends[0] === ends[1])
      throw expected('two different numbers or dates, either of which may be "auto"');
    return ends as unknown as Range;
  },
  { show: (value: Range) => value.map((end) => (Number.isNaN(end) ? null : end)) },
);

/** An empty title is no title, and not a request for the column's name. */
const title: Parser<string, TextInput> = Object.assign(
  (input: unknown) => (typeof input === 'number' ? String(input) : text(input)),
  { takesEmpty: true, show: text.show },
);

export const AXES_ATTRIBUTES = {
  ...SPATIAL_ATTRIBUTES,
  /** The title of the x axis: the name of its table's column, or else "x", unless given. */
  xTitle: attribute(title, Change.Paint),
  /** The title of the y axis. */
  yTitle: attribute(title, Change.Paint),
  /** The title of the z axis. */
  zTitle: attribute(title, Change.Paint),
  /** The title of the colour bar: the name of its table's column unless given. */
  colorTitle: attribute(title, Change.Redraw),
  /** The values at the start and the end of the x axis, as in `0 100`, `100 0`, `0 auto` or `2024-01-01 2025-01-01`. What lies outside is cut off. Unless given, round numbers around the data. */
  xRange: attribute(range, Change.Paint),
  /** The values at the start and the end of the y axis. */
  yRange: attribute(range, Change.Paint),
  /** The values at the start and the end of the z axis. */
  zRange: attribute(range, Change.Paint),
  /** Makes a unit equally long on every axis, so that shapes keep their proportions. */
  equal: attribute(boolean, Change.Paint, 'false'),
  /** Whether the far walls and their grid are drawn: `on` or `off`. */
  grid: attribute(onOff, Change.Redraw, 'on'),
  /** Whether a colour map gets a bar, or its categories a list: `on` or `off`. */
  legend: attribute(onOff, Change.Redraw, 'on'),
  /** Shows the row, or else the coordinates, of what the pointer is on. */
  tooltip: attribute(boolean, Change.Dependency, 'false'),
};
