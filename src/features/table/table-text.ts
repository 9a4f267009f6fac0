export const isJson = (text: string): boolean => /^\s*(\[\s*[[{\]\d-]|\{\s*["}])/.test(text);

/** A table that is written in a page has the page's indentation, whose tabs are not delimiters. */
export function unindented(text: string): string {
  const [, indent = ''] = /^([ \t]*)\S/m.exec(text) ?? [];
  return text.replace(RegExp(`^${indent}`, 'gm'), '');
}
