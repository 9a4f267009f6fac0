import { expected } from '../../diagnostics/diagnostic.js';
import { anyOf, quote } from '../../diagnostics/wording.js';
import {
  bytesPerComponent,
  COMPONENT_ARRAYS,
  type ComponentType,
  type Field,
  type Layout,
} from '../../values/layout.js';
import { text, type Parser, type TextInput } from '../../values/parsers.js';

const LARGEST_SIZE = 16;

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
