import { attribute } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { boolean, onOff, text, type Parser, type TextInput } from '../../values/parsers.js';
import { unreadRange } from '../fields/index.js';
import { SPATIAL_ATTRIBUTES } from '../mesh/index.js';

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
  xRange: attribute(unreadRange, Change.Paint),
  /** The values at the start and the end of the y axis. */
  yRange: attribute(unreadRange, Change.Paint),
  /** The values at the start and the end of the z axis. */
  zRange: attribute(unreadRange, Change.Paint),
  /** Makes a unit equally long on every axis, so that shapes keep their proportions. */
  equal: attribute(boolean, Change.Paint, 'false'),
  /** Whether the far walls and their grid are drawn: `on` or `off`. */
  grid: attribute(onOff, Change.Redraw, 'on'),
  /** Whether a colour map gets a bar, or its categories a list: `on` or `off`. */
  legend: attribute(onOff, Change.Redraw, 'on'),
  /** Shows the row, or else the coordinates, of what the pointer is on. */
  tooltip: attribute(boolean, Change.Dependency, 'false'),
};
