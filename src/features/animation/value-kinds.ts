import { color } from '../../values/color.js';
import { angles, factor, factors, point, type Factor, type Parser } from '../../values/parsers.js';
import { uniformValue, type UniformValue } from '../../values/uniform-value.js';

/** How the values of one parser are taken apart into numbers, and put together again. */
export interface ValueKind {
  split(value: unknown): UniformValue;
  /** The result may keep `numbers`, which later frames overwrite. `last` is the previous result, for reuse. */
  join(numbers: number[], isColors: boolean, last: unknown): unknown;
  range?: readonly [number, number];
}

const list = (isColors: boolean): ValueKind => ({
  split: (value) => ({ numbers: value as number[], isColors }),
  join: (numbers) => numbers,
});

const KINDS = new Map<Parser<unknown>, ValueKind>([
  [point, list(false)],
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
export function kindOf(parse: Parser<unknown>): ValueKind | undefined {
  const { range } = parse;
  if (!range) return KINDS.get(parse);
  return {
    split: (value) => ({ numbers: [value as number], isColors: false }),
    join: (numbers) => numbers[0],
    range,
  };
}
