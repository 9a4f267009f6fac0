import { expected } from '../diagnostics/diagnostic.js';
import { cssColors, isCssText } from './color.js';
import { fewNumbers, finite, isList, type Parser } from './parsers.js';

/** A uniform's value before a program gives it a type. */
export interface UniformValue {
  numbers: ArrayLike<number>;
  /** The numbers are RGBA colours, whose alpha a `vec3` drops. */
  isColors: boolean;
}

export interface NamedValue {
  name: string;
  value: UniformValue;
}

export type UniformInput =
  string | number | boolean | ArrayLike<number> | readonly UniformInput[] | null | undefined;

/** Values by name. Structs are objects, and a three.js-style `{value}` is unwrapped. */
export type UniformsInput = Readonly<Record<string, unknown>> | null | undefined;

/** Up to the size of a matrix, a typed array is copied like any small vector. */
const LONGEST_COPIED = 16;

export const uniformValue: Parser<UniformValue, UniformInput> = (input) => {
  if (typeof input === 'number') return { numbers: [finite(input)], isColors: false };
  if (typeof input === 'string') {
    const text = input.replace(/\btrue\b/gi, '1').replace(/\bfalse\b/gi, '0');
    const isColors = isCssText(text);
    return { numbers: isColors ? cssColors(text).flat() : fewNumbers(text), isColors };
  }
  if (Array.isArray(input) && input.some((item) => typeof item !== 'number')) {
    const items = input.map(uniformValue);
    return {
      numbers: items.flatMap((item) => Array.from(item.numbers)),
      isColors: items.every((item) => item.isColors),
    };
  }
  if (ArrayBuffer.isView(input) && isList(input) && input.length > LONGEST_COPIED) {
    return { numbers: input as ArrayLike<number>, isColors: false };
  }
  return {
    numbers: isList(input) ? fewNumbers(input) : [typeof input === 'boolean' ? +input : finite(input)],
    isColors: false,
  };
};

const isStruct = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && !!value && !isList(value);

const DEEPEST_STRUCT = 8;

function addUniform(values: NamedValue[], name: string, value: unknown, depth: number): void {
  if (value === null || value === undefined) return;
  if (depth > DEEPEST_STRUCT) throw expected(`${name} to be numbers, a colour or a struct of those`);
  if (Array.isArray(value) && typeof value[0] !== 'number' && value.some(isStruct)) {
    for (const [index, item] of value.entries()) addUniform(values, `${name}[${index}]`, item, depth + 1);
  } else if (!isStruct(value)) {
    try {
      values.push({ name, value: uniformValue(value) });
    } catch (problem) {
      if (problem instanceof Error) problem.message = `in ${name}, ${problem.message}`;
      throw problem;
    }
  } else if (
    !depth &&
    Object.keys(value)
      .filter((key) => key !== 'type')
      .join() === 'value'
  ) {
    addUniform(values, name, value.value, depth + 1);
  } else {
    for (const field in value) addUniform(values, `${name}.${field}`, value[field], depth + 1);
  }
}

/** Flattens an object of uniforms to the names that GLSL gives them, such as `lights[0].color`. */
export const uniformValues: Parser<NamedValue[], UniformsInput> = (input) => {
  if (!isStruct(input)) throw expected('an object of values by name');
  const values: NamedValue[] = [];
  for (const name in input) addUniform(values, name, input[name], 0);
  return values;
};
