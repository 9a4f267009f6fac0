import { expected } from '../../diagnostics/diagnostic.js';
import { color } from '../../values/color.js';
import { angles, factor, factors, pair, point, type Factor, type Parser } from '../../values/parsers.js';
import { readRange } from '../../values/range.js';
import { moment, unread } from '../../values/timing.js';
import { uniformValue, type UniformValue } from '../../values/uniform-value.js';
import { readWeights } from '../../values/weights.js';
import { unreadRange } from '../fields/index.js';

/** How the values of one parser are taken apart into numbers, and put together again. */
export interface ValueKind {
  split(value: unknown): UniformValue;
  /** The result may keep `numbers`, which later frames overwrite. `last` is the previous result, for reuse. */
  join(numbers: number[], isColors: boolean, last: unknown): unknown;
  range?: readonly [number, number];
}

/** For values whose numbers depend on which others they are mixed with. It throws if one cannot be read. */
export type ValueKindAmong = (values: readonly unknown[]) => ValueKind;

const list = (isColors: boolean): ValueKind => ({
  split: (value) => ({ numbers: value as number[], isColors }),
  join: (numbers) => numbers,
});

/** A target that only some of the values name has a weight of 0 in the others. */
function weightsAmong(values: readonly unknown[]): ValueKind {
  const keys = [...new Set(values.flatMap((value) => [...readWeights(value).keys()]))];
  return {
    split(value) {
      const weights = readWeights(value);
      return { numbers: keys.map((key) => weights.get(key) ?? 0), isColors: false };
    },
    join: (numbers) => new Map(keys.map((key, index) => [key, numbers[index]])),
  };
}

/** An end that is `auto` must be so in all the values, and stays so. */
function rangesAmong(values: readonly unknown[]): ValueKind {
  const autos = values.map((value) => readRange(value).map((end) => end === undefined));
  if (new Set(autos.map(String)).size > 1) throw expected('ranges that have auto at the same end');
  return {
    split: (value) => ({ numbers: readRange(value).map((end) => end ?? 0), isColors: false }),
    join: (numbers) => numbers.map((end, i) => (autos[0][i] ? undefined : end)),
  };
}

const KINDS = new Map<Parser<unknown>, ValueKind | ValueKindAmong>([
  [moment, list(false)],
  // Of the attributes that are stored unread, only `weights` and ranges can be animated.
  [unread, weightsAmong],
  [unreadRange, rangesAmong],
  [point, list(false)],
  [pair, list(false)],
  [angles, list(false)],
  [factors, list(false)],
  [color, list(true)],
  [
    factor,
    {
      split: (value) => ({ numbers: [(value as Factor).value], isColors: false }),
      join: (numbers) => ({ value: numbers[0] }),
      range: [0, 1],
    },
  ],
  [
    uniformValue,
    {
      split: (value) => value as UniformValue,
      join: (numbers, isColors, last) => last ?? { numbers, isColors },
    },
  ],
]);

/** Undefined for values that cannot be interpolated. */
export function kindOf(parse: Parser<unknown>): ValueKind | ValueKindAmong | undefined {
  const { range } = parse;
  if (!range) return KINDS.get(parse);
  return {
    split: (value) => ({ numbers: [value as number], isColors: false }),
    join: (numbers) => numbers[0],
    range,
  };
}
