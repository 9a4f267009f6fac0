import { expected } from '../diagnostics/diagnostic.js';
import { anyOf, quote } from '../diagnostics/wording.js';
import { text, type Parser, type TextInput } from './parsers.js';

export const COMPONENT_ARRAYS = {
  f32: Float32Array,
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
} as const;

export type ComponentType = keyof typeof COMPONENT_ARRAYS;

export const PADDING = '_';

export interface Field {
  name: string;
  size: number;
  type: ComponentType;
  normalized: boolean;
  /** In bytes from the start of the vertex, with the fields packed tight. */
  offset: number;
}

export interface Layout {
  /** Equal for layouts that mean the same. */
  key: string;
  fields: Field[];
  stride: number;
}

const LARGEST_SIZE = 16;

export const bytesPerComponent = (type: ComponentType): number => COMPONENT_ARRAYS[type].BYTES_PER_ELEMENT;

/** `name:size` or `name:size:type`, for each field of a vertex in turn. */
export const layout: Parser<Layout, TextInput> = (input) => {
  const tokens = text(input)
    .replace(/\s*:\s*/g, ':')
    .split(/[\s,;]+/)
    .filter(Boolean);
  let stride = 0;
  const fields = tokens.map((token): Field => {
    const [, name, size, typeName = 'f32', normalized] =
      /^([a-z_][\w-]*):(\d+)(?::(\w+?)(n)?)?$/i.exec(token) ?? [];
    const type = typeName.toLowerCase() as ComponentType;
    if (!name || +size < 1 || +size > LARGEST_SIZE) {
      throw expected(
        `fields such as "position:3" or "color:4:u8n", of size 1 to ${LARGEST_SIZE}, not ${quote(token)}`,
      );
    }
    if (!Object.hasOwn(COMPONENT_ARRAYS, type) || (normalized && type === 'f32')) {
      const types = anyOf(Object.keys(COMPONENT_ARRAYS));
      throw expected(
        `the type in ${quote(token)} to be ${types}, with an "n" after an integer type to normalise it`,
      );
    }
    const offset = stride;
    stride += +size * bytesPerComponent(type);
    return { name, size: +size, type, normalized: !!normalized, offset };
  });
  if (!fields.length) throw expected('fields such as "position:3"');
  return { key: tokens.join(), fields, stride };
};
