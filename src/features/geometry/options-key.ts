import { keyOf } from '../../kernel/element/id-watch.js';
const isData = (value: object): boolean =>
  Array.isArray(value) || ArrayBuffer.isView(value) || Object.getPrototypeOf(value) === Object.prototype;

/** Equal for a shape's equal options. Plain data compares by value, and anything else by identity. */
export function optionsKey(options: object): string {
  try {
    return JSON.stringify(options, (_, value: unknown) =>
      value === Object(value)
        ? isData(value as object)
          ? value
          : `#${keyOf(value as object)}`
        : `${typeof value} ${String(value)}`,
    );
  } catch {
    // It is circular.
    return `#${keyOf(options)}`;
  }
}
