import { expected } from '../../diagnostics/diagnostic.js';
import { clamp } from '../../support/numbers.js';
import type { UniformValue } from '../../values/uniform-value.js';
import type { ValueKind, ValueKindAmong } from './value-kinds.js';

const SEPARATORS = [/;/, /,/, /\n/, /\s/];

/** Splits a list of values at the first of `SEPARATORS` that occurs outside brackets. */
export function splitValues(text: string): string[] {
  for (const separator of SEPARATORS) {
    const pieces = [''];
    let depth = 0;
    for (const character of text) {
      depth += Number('(['.includes(character)) - Number(')]'.includes(character));
      if (!depth && separator.test(character)) pieces.push('');
      else pieces[pieces.length - 1] += character;
    }
    if (pieces.length > 1 && pieces.slice(1).some((piece) => piece.trim()))
      return pieces.filter((piece) => piece.trim());
  }
  return [text];
}

/** Colours mix with premultiplied alpha, as in CSS, so that a fade to `transparent` does not pass through grey. */
function premultiplied({ numbers }: UniformValue): number[] {
  const channels = numbers.length === 3 ? [...Array.from(numbers), 1] : Array.from(numbers);
  return channels.map((channel, i) => (i % 4 < 3 ? channel * channels[i | 3] : channel));
}

/** Evenly spaced values, interpolated linearly. */
export class Keyframes {
  readonly #kind: ValueKind;
  readonly #frames: number[][];
  readonly #isColors: boolean;
  readonly #numbers: number[];
  #value: unknown;

  constructor(kind: ValueKind | ValueKindAmong, values: readonly unknown[]) {
    this.#kind = typeof kind === 'function' ? kind(values) : kind;
    const parts = values.map(this.#kind.split);
    this.#isColors = parts.some(({ isColors }) => isColors);
    this.#frames = parts.map((part) => (this.#isColors ? premultiplied(part) : Array.from(part.numbers)));
    this.#numbers = [...this.#frames[0]];
    const odd = this.#frames.find(({ length }) => length !== this.#numbers.length);
    if (odd)
      throw expected(
        `each value to have as many numbers as the first, ${this.#numbers.length}, not ${odd.length}`,
      );
  }

  /** An array in the result is overwritten by the next call. */
  at(progress: number): unknown {
    const frames = this.#frames;
    const numbers = this.#numbers;
    const { range } = this.#kind;
    const place = progress * (frames.length - 1);
    const index = clamp(Math.floor(place), 0, frames.length - 2);
    const share = place - index;
    for (let i = 0; i < numbers.length; i++)
      numbers[i] = frames[index][i] * (1 - share) + frames[index + 1][i] * share;
    if (range) numbers[0] = clamp(numbers[0], range[0], range[1]);
    if (this.#isColors) {
      for (let i = 0; i < numbers.length; i++)
        numbers[i] = clamp(i % 4 < 3 ? numbers[i] / numbers[i | 3] || 0 : numbers[i], 0, 1);
    }
    return (this.#value = this.#kind.join(numbers, this.#isColors, this.#value));
  }
}
