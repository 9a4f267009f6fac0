import { nice } from 'd3-array';
import type { Range } from '../../../values/range.js';
import type { Scale } from '../layout/ticks.js';
import { widen, type Contents } from './contents.js';
import type { Span } from './figure.js';
import { perAxis } from './matrices.js';

type Ends = readonly [from: number, to: number];

/** A range's ends are multiples of about this share of it. */
const ROUNDING_STEPS = 10;
/** 0.1 is a little more as a 32-bit float, which must not add a step to the range. */
const FLOAT_NOISE = 1e-5;
const DAY = 86_400_000;

export const geometricMean = (values: readonly number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** Doubles cannot tell apart the ticks of a narrower span. */
const lengthOf = ([low, high]: Span): number => (high - low > 1e-13 * Math.abs(high) ? high - low : 0);

/** The contents' spans, with room for the shapes of glyphs around their centres. */
function withGlyphs({ spans, glyphs }: Contents, isEqual: boolean): Span[] {
  const lengths = spans.map(lengthOf);
  const mean = geometricMean(lengths.filter(Boolean));
  const grown = spans.map((span): Span => [...span]);
  for (const { glyph, spans: centers } of glyphs)
    centers.forEach(([low, high], axis) => {
      const reach = glyph.radius * ((!isEqual && lengths[axis] / mean) || 1);
      widen(grown[axis], [low - reach, high + reach]);
    });
  return grown;
}

/** How far an axis reaches to each side of a value that is all that it has. */
const roomAround = (value: number, kind: Scale['kind']): number =>
  kind === 'date' ? DAY : value ? 10 ** Math.floor(Math.log10(Math.abs(value)) - 0.5) : 1;

function fitRange(span: Span, kind: Scale['kind'], given?: Range, room?: number): Ends {
  let [low, high] = span[0] <= span[1] ? span : [0, 1];
  const [from, to] = given ?? [];
  // With one end given, the data may all lie beyond it.
  if (from !== undefined) [low, high] = [from, Math.max(high, from)];
  if (to !== undefined) [low, high] = [Math.min(low, to), to];
  const length = lengthOf([low, high]);
  const noise = FLOAT_NOISE * length;
  const pad = kind === 'category' ? 0.5 : length ? length / 50 : (room ?? roomAround(low, kind));
  const ends =
    kind === 'number' && length ? nice(low + noise, high - noise, ROUNDING_STEPS) : [low - pad, high + pad];
  return [from ?? ends[0], to ?? ends[1]];
}

/** The ends of each axis: those that are given, or else round numbers around the contents. */
export function fitRanges(
  contents: Contents,
  given: readonly (Range | undefined)[],
  isEqual: boolean,
): Ends[] {
  const spans = withGlyphs(contents, isEqual);
  // With equal units, room that went by a constant's magnitude could dwarf the other axes.
  const room = (isEqual && Math.max(...spans.map(lengthOf)) / 10) || undefined;
  return perAxis((axis) =>
    fitRange(spans[axis], contents.columns[axis]?.kind ?? 'number', given[axis], room),
  );
}
