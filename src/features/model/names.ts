// Finds what an attribute names among a file's names, and says what there is when it is not found.

import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { anyOf, didYouMean, quote } from '../../diagnostics/wording.js';
import type { ModelNode } from './model.js';

const MOST_CHOICES = 12;
const MOST_LISTED = 8;

/** Exporters and other libraries respell names: "Left Door.001" is also met as "left_door001". */
const loosely = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[\s_.:/-]/g, '');

/** The entry of `names` that equals `wanted`, or else one that differs only in case and punctuation. */
export function findName(wanted: string, names: readonly string[]): string | undefined {
  if (names.includes(wanted)) return wanted;
  const loose = loosely(wanted);
  return names.find((name) => name && loosely(name) === loose);
}

/** The index of the name that `wanted` matches, or else the index that it spells. */
export function indexOfName(wanted: string, names: readonly string[]): number | undefined {
  const found = findName(wanted, names);
  const index = found !== undefined ? names.indexOf(found) : /^\d+$/.test(wanted) ? Number(wanted) : -1;
  return index in names ? index : undefined;
}

/** The index of the clip or variant that an attribute asks for, by name or by number. Throws if there is none. */
export function choose(
  attribute: string,
  wanted: string | undefined,
  names: readonly string[],
): number | undefined {
  if (wanted === undefined) return undefined;
  const index = indexOfName(wanted, names);
  if (index !== undefined) return index;
  const choices = names.slice(0, MOST_CHOICES).map((name, i) => (name ? quote(name) : String(i)));
  if (names.length > MOST_CHOICES) choices.push(`one of ${names.length - MOST_CHOICES} more`);
  const offer = names.length
    ? `expected ${anyOf(choices)}.${didYouMean(wanted, names)}`
    : 'the model has none.';
  throw new Diagnostic('invalid-value', `${attribute}=${quote(wanted)}: ${offer}`);
}

/** Authors cannot see the names in a binary file, so list some: the ones that contain `wanted`, if any do. */
export function someOf(wanted: string, names: readonly string[]): string {
  const close = names.filter((name) => loosely(name).includes(loosely(wanted)));
  const all = [...new Set(close.length ? close : names)];
  const more = all.length > MOST_LISTED ? ', and more in its contents property' : '';
  return all.length ? ` It has ${all.slice(0, MOST_LISTED).map(quote).join(', ')}${more}.` : '';
}

/** A name for each of a node's morph targets. It is empty where the file gives none. */
export const targetNamesOf = ({ mesh, weights = [] }: ModelNode): string[] =>
  weights.map((_, index) => String(mesh!.targetNames?.[index] ?? ''));
