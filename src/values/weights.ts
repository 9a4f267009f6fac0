import { expected } from '../diagnostics/diagnostic.js';
import { quote } from '../diagnostics/wording.js';
import { fewNumbers, finite, isList } from './parsers.js';

/** Morph weights, by a target's name or by its place in a list. */
export type Weights = ReadonlyMap<string | number, number>;

/** Text may be pasted from JSON or from a script. */
const BRACES = /^\s*\{|\}\s*$/g;
const QUOTES = /^\s*["']?|["']?\s*$/g;
/** A name may hold spaces and colons, so an entry ends only with its number. */
const ENTRY = /([^;,\n]+?)[:=]\s*["']?([-+−.\d][^\s;,:="']*)["']?(?:[\s;,]+|$)/gy;

function entriesOf(text: string): [string, string][] {
  const bare = text.replace(BRACES, '').trim();
  const matches = [...bare.matchAll(ENTRY)];
  const rest = bare.slice(matches.reduce((length, [whole]) => length + whole.length, 0));
  if (rest) throw expected(`a name and a number, as in "smile: 1; blink: .5", not ${quote(rest)}`);
  return matches.map(([, name, weight]) => [name.replace(QUOTES, ''), weight]);
}

const weightOf = (input: unknown): number =>
  typeof input === 'string' && input.endsWith('%') ? finite(input.slice(0, -1)) / 100 : finite(input);

/** The first script stores `weights` unread, and the chunks that need its numbers read it with this. */
export function readWeights(input: unknown): Weights {
  const entries =
    input instanceof Map
      ? [...(input as Weights)]
      : typeof input === 'object' && !isList(input)
        ? Object.entries(input!)
        : typeof input === 'string' && /[:=]/.test(input)
          ? entriesOf(input)
          : [...fewNumbers(input).entries()];
  return new Map<string | number, number>(entries.map(([key, weight]) => [key, weightOf(weight)]));
}
