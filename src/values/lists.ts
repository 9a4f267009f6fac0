import { expected } from '../diagnostics/diagnostic.js';
import { checkLimit, LIMITS } from '../diagnostics/limits.js';
import { Interned } from '../support/identity.js';
import { color, cssColors, isCssText } from './color.js';
import { Data, type NumberArray } from './data.js';
import { readNumberText } from './number-text.js';
import { finite, isList, type Parser } from './parsers.js';

export type ListInput = string | ArrayLike<number> | readonly ArrayLike<number>[] | null | undefined;
export type ColorListInput = ListInput | readonly string[];
export type BytesInput = ListInput | ArrayBuffer | DataView;

/** Up to this length, arrays of equal content share one `Data`, so that literals in a template still batch. */
const LONGEST_SHARED_BY_CONTENT = 512;

const byContent = new Interned<Data>();
/** Separate from `byContent`, since prefixing a key would copy the whole text. */
const byText = new Interned<Data>();
const byIdentity = new WeakMap<object, Data>();

/** Assigning the same array again is how a page says that it changed. */
function adopt(owner: object, array: NumberArray, tupleSize?: number): Data {
  checkLimit('numbers', array.length, LIMITS.numbers);
  let data = byIdentity.get(owner);
  if (data) Object.assign(data, { array, tupleSize }).invalidate();
  else byIdentity.set(owner, (data = new Data(array, tupleSize)));
  data.isShared = true;
  return data;
}

function fromPlainArray(owner: object, items: readonly unknown[]): Data {
  checkLimit('numbers', items.length, LIMITS.numbers);
  const numbers: number[] = [];
  const sizes = new Set<number>();
  const flatten = (list: ArrayLike<unknown>, depth: number): void => {
    if (depth && !isList(list[0])) sizes.add(list.length);
    for (let i = 0; i < list.length; i++) {
      const item = list[i];
      if (depth < 3 && isList(item)) flatten(item, depth + 1);
      else numbers.push(finite(item));
    }
  };
  flatten(items, 0);
  const [size] = sizes;
  const tupleSize = sizes.size === 1 && size >= 2 && size <= 4 ? size : undefined;
  if (numbers.length > LONGEST_SHARED_BY_CONTENT) return adopt(owner, new Float64Array(numbers), tupleSize);
  return byContent.get(
    `array ${tupleSize} ${numbers.join()}`,
    () => new Data(new Float64Array(numbers), tupleSize),
  );
}

export const numberList: Parser<Data, ListInput> = (input) => {
  if (typeof input === 'string') {
    return byText.get(input, () => {
      const { numbers, tupleSize } = readNumberText(input);
      return new Data(new Float64Array(numbers), tupleSize);
    });
  }
  if (Array.isArray(input)) return fromPlainArray(input, input);
  if (isList(input) && typeof input[0] !== 'bigint') return adopt(input, input as NumberArray);
  throw expected('a list of numbers, as text, an array or a typed array');
};

export const colorList: Parser<Data, ColorListInput> = (input) => {
  if (typeof input === 'string' && isCssText(input)) {
    return byContent.get(`colors ${input}`, () => new Data(new Float32Array(cssColors(input).flat()), 4));
  }
  const hasCss = Array.isArray(input) && input.some((item) => typeof item === 'string' && isCssText(item));
  return hasCss ? fromPlainArray(input, input.map(color)) : numberList(input);
};

/** A list of numbers, or bytes for a buffer's layout to interpret. */
export const numbersOrBytes: Parser<Data, BytesInput> = (input) => {
  if (typeof input !== 'object' || !input || isList(input) || !('byteLength' in input))
    return numberList(input);
  const bytes = ArrayBuffer.isView(input)
    ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
    : new Uint8Array(input as ArrayBuffer);
  return Object.assign(adopt(input, bytes), { isRawBytes: true });
};
