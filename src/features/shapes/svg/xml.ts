// Reads XML. `DOMParser` cannot: Trusted Types forbid it, and a strict policy reports each style that it meets.

import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { checkLimit, LIMITS } from '../../../diagnostics/limits.js';
import { quote } from '../../../diagnostics/wording.js';

export const MOST_ELEMENTS = 50_000;
const MOST_FROM_ENTITIES = 20_000_000;

const SVG = 'http://www.w3.org/2000/svg';
const TOKEN =
  /([^<]+)|<!\[CDATA\[([^]*?)]]>|<!--[^]*?-->|<\?[^]*?\?>|<!DOCTYPE[^>[]*(?:\[([^\]]*)]\s*)?>|<\/([^\s>]+)\s*>|<([^\s<>/!?]+)((?:\s+[^\s<>=]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(\/?)>/iy;
const ATTRIBUTE = /([^\s=]+)\s*=\s*(["'])([^]*?)\2/g;
const NAME = /^[a-z_][\w.-]*$/i;

/**
 * The root element. All elements are in no namespace and in a document of their own, where they can be matched by
 * selectors but mean nothing to the browser: none can run or load anything.
 */
export function readXml(text: string): Element | null {
  const owner = document.implementation.createDocument(null, null);
  const top = owner.createElement('top');
  const entities = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }));
  let expanded = 0;
  const decode = (raw: string): string =>
    raw.replace(/&(#x?)?([\w.-]+);/g, (whole, base: string | undefined, name: string) => {
      const value = base
        ? String.fromCharCode(parseInt(name, base === '#' ? 10 : 16))
        : (entities.get(name) ?? whole);
      checkLimit('characters from entities', (expanded += value.length), MOST_FROM_ENTITIES);
      return value;
    });
  const open = [{ name: '', element: top }];
  let prefix = '';
  let count = 0;
  for (let at = 0; at < text.length; at = TOKEN.lastIndex) {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(text);
    const [, characters, verbatim, declarations, closed, name, attributes, isEmpty] = token ?? [];
    const parent = open.at(-1)!;
    if (!token || (closed && closed !== parent.name))
      throw new Diagnostic(
        'invalid-value',
        `it is not well-formed XML at ${quote(text.slice(at, at + 30))}.`,
      );
    // Illustrator names its namespaces and styles with entities. One that is external or nested is never expanded.
    for (const [, key, , value] of declarations?.matchAll(/<!ENTITY\s+(\S+)\s+(["'])([^]*?)\2/g) ?? [])
      entities.set(key, value);
    if (characters ?? verbatim) parent.element.append(verbatim ?? decode(characters));
    if (closed) open.pop();
    if (!name) continue;
    checkLimit('elements', ++count, MOST_ELEMENTS);
    checkLimit('nested elements', open.length, LIMITS.nesting);
    const pairs = [...attributes.matchAll(ATTRIBUTE)].map(([, key, , value]) => [key, decode(value)]);
    if (count === 1 && name.endsWith(':svg') && pairs.some(([, value]) => value === SVG))
      prefix = name.slice(0, -3);
    const local = name.startsWith(prefix) ? name.slice(prefix.length) : name;
    const element = owner.createElement(NAME.test(local) ? local : 'foreign');
    for (const [key, value] of pairs) {
      const plain = key.replace(/^\w+:href$/, 'href');
      if (NAME.test(plain) && !plain.startsWith('on')) element.setAttribute(plain, value);
    }
    parent.element.append(element);
    if (!isEmpty) open.push({ name, element });
  }
  if (open.length > 1) throw new Diagnostic('invalid-value', `it ends inside a <${open.at(-1)!.name}>.`);
  return top.firstElementChild;
}
