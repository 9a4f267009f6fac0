// The values of `depth-test`, `color-write` and `stencil`. Only a chunk parses them.

import { Diagnostic, expected } from '../diagnostics/diagnostic.js';
import { anyOf, didYouMean } from '../diagnostics/wording.js';

/** In WebGL's order, in which bits 0, 1 and 2 of an index pass less, equal and greater. */
export const COMPARISONS = [
  'never',
  'less',
  'equal',
  'less-equal',
  'greater',
  'not-equal',
  'greater-equal',
  'always',
] as const;

const ACTIONS = [
  'keep',
  'zero',
  'write',
  'increment',
  'decrement',
  'invert',
  'increment-wrap',
  'decrement-wrap',
] as const;

const STENCIL_WORDS = [
  ...COMPARISONS,
  ...ACTIONS,
  'fail',
  'depth-fail',
  'mask',
  'write-mask',
  'off',
] as const;

export type Comparison = (typeof COMPARISONS)[number];
export type StencilAction = (typeof ACTIONS)[number];

export interface StencilRule {
  test: Comparison;
  reference: number;
  /** What is done to the stencil where both tests pass, where its own fails, and where only the depth test does. */
  pass: StencilAction;
  fail: StencilAction;
  'depth-fail': StencilAction;
  /** The bits that are compared, and those that are changed. */
  mask: number;
  'write-mask': number;
}

/** WebGL's own words and the operators, without `-` or `_`. */
const SYNONYMS = new Map(
  Object.entries({
    lequal: 'less-equal',
    gequal: 'greater-equal',
    replace: 'write',
    incr: 'increment',
    decr: 'decrement',
    incrwrap: 'increment-wrap',
    decrwrap: 'decrement-wrap',
    '<': 'less',
    '<=': 'less-equal',
    '=': 'equal',
    '==': 'equal',
    '!=': 'not-equal',
    '>=': 'greater-equal',
    '>': 'greater',
    true: 'on',
    false: 'off',
    none: 'off',
  }),
);

const squeezed = (word: string): string => word.replace(/^gl[._]|[-_\s]/g, '');

function wordOf<Word extends string>(input: unknown, words: readonly Word[]): Word {
  const given = String(input).trim().toLowerCase();
  const plain = squeezed(SYNONYMS.get(squeezed(given)) ?? given);
  const word = words.find((candidate) => squeezed(candidate) === plain);
  if (word) return word;
  throw new Diagnostic('invalid-value', `expected ${anyOf(words)}.${didYouMean(given, words)}`);
}

const isOneOf = <Word extends string>(word: string, words: readonly Word[]): word is Word =>
  words.includes(word as Word);

export const passes = (test: Comparison, value: number, stored: number): boolean =>
  !!(COMPARISONS.indexOf(test) & (value < stored ? 1 : value > stored ? 4 : 2));

export function depthTest(input: unknown): Comparison | 'off' {
  const word = wordOf(input, ['on', 'off', ...COMPARISONS]);
  return word === 'on' ? 'less-equal' : word;
}

/** Whether red, green, blue and alpha are written. */
export function colorWrite(input: unknown): boolean[] {
  const given = String(input).trim().toLowerCase();
  const letters = given.replace(/(r)ed|(g)reen|(b)lue|(a)lpha|[\s,]/g, '$1$2$3$4');
  const word = SYNONYMS.get(given) ?? given;
  if (word === 'on' || word === 'off') return Array<boolean>(4).fill(word === 'on');
  if (!/^[rgba]{1,4}$/.test(letters)) throw expected('on, off, or some of the channels r, g, b and a');
  return [...'rgba'].map((channel) => letters.includes(channel));
}

function byte(word: string | undefined, what: string): number {
  const value = Number(word);
  if (Number.isInteger(value) && value >= 0 && value <= 255) return value;
  throw expected(`a whole number from 0 to 255 ${what}`);
}

/** A test, a reference and an action in any order, and then any of the rarer parts under its name. `off` gives none. */
export function stencilRule(input: unknown): StencilRule | undefined {
  const words = String(input)
    .replace(/\b(not|less|greater)\s+(or\s+)?equal/gi, '$1-equal')
    .match(/[<>=!]+|[^\s,;:<>=!]+/g);
  const given: Partial<StencilRule> = {};
  const give = <Key extends keyof StencilRule>(key: Key, value: StencilRule[Key]): void => {
    if (key in given && given[key] !== value) throw expected(`only one of ${given[key]} and ${value}`);
    given[key] = value;
  };
  for (let next; (next = words?.shift());) {
    const word = /^[-+.\d]/.test(next) ? undefined : wordOf(next, STENCIL_WORDS);
    if (!word) give('reference', byte(next, 'as the reference'));
    else if (word === 'off') return undefined;
    else if (isOneOf(word, COMPARISONS)) give('test', word);
    else if (isOneOf(word, ACTIONS)) give('pass', word);
    else if (word === 'mask' || word === 'write-mask') give(word, byte(words!.shift(), `after ${word}`));
    else give(word, wordOf(words!.shift() ?? '', ACTIONS));
  }
  if (!(given.test ?? given.pass ?? given.fail ?? given['depth-fail']))
    throw expected('a test or an action, as in "write 1" or "equal 1"');
  const usual = { test: 'always', reference: 1, pass: 'keep', fail: 'keep', 'depth-fail': 'keep' } as const;
  return { ...usual, mask: 255, 'write-mask': 255, ...given };
}

/** What a stencil action leaves in place of a stored value. */
export function afterAction(rule: StencilRule, action: StencilAction, stored: number): number {
  const result = {
    keep: stored,
    zero: 0,
    write: rule.reference,
    increment: Math.min(stored + 1, 255),
    decrement: Math.max(stored - 1, 0),
    invert: ~stored,
    'increment-wrap': stored + 1,
    'decrement-wrap': stored - 1,
  }[action];
  return (result & rule['write-mask']) | (stored & ~rule['write-mask']);
}
