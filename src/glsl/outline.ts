import { getOrAdd } from '../support/collections.js';
import type { ShaderSource } from '../values/shader-source.js';

export type Stage = 'vertex' | 'fragment';

/** A statement outside any function. */
export interface Statement {
  start: number;
  end: number;
  /** `uniform`, `attribute`, `varying`, `in`, `out` or `const`, if given. */
  storage: string | undefined;
  type: string;
  /** The text between the type and the semicolon. It starts at `declaratorsStart`. */
  declarators: string;
  declaratorsStart: number;
  /** The declared names: `name` or `name[size]`, without initialisers. */
  names: string[];
}

/** As much of a stage's structure as we need to bind its inputs and wrap it. The GPU's compiler does the rest. */
export interface Outline {
  /** The source without comments, line for line. */
  code: string;
  /** Whether `#version` names GLSL ES 3.00, or a desktop version with the same keywords. */
  isModern: boolean;
  statements: Statement[];
  /** How often each word occurs. */
  words: Map<string, number>;
  /** Names that the author declares outside any function. */
  globals: Set<string>;
  macros: Set<string>;
}

export const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** The same text with everything inside brackets blanked. */
export function topLevelOf(code: string): string {
  let depth = 0;
  return code.replace(/[({]|[)}]|[^(){}]+/g, (part) => {
    if (part === ')' || part === '}') depth = Math.max(0, depth - 1);
    const isNested = depth > 0;
    if (part === '(' || part === '{') depth++;
    return isNested ? blank(part) : part;
  });
}

const DIRECTIVE = /^[ \t]*#(?:.*\\\n)*.*/gm;
const DECLARATION =
  /^(?:(?:layout\s*\(\s*\)|flat|smooth|centroid|invariant)\s*)*(?:(uniform|attribute|varying|in|out|const)\s+)?(?:(?:high|medium|low)p\s+)?(\w+)\s+(?=\w+\s*[;,=[])/;

function findStatements(code: string, topLevel: string): Statement[] {
  const statements: Statement[] = [];
  for (const { 0: text, index: start } of topLevel.matchAll(/[^\s;}][^;}]*;?/g)) {
    const [head, storage, type] = (text.endsWith(';') && DECLARATION.exec(text)) || [];
    if (!head || type === 'precision' || type === 'invariant') continue;
    const end = start + text.length;
    const declaratorsStart = start + head.length;
    const names = text
      .slice(head.length, -1)
      .split(',')
      .map((declarator) => declarator.split('=')[0].replace(/\s/g, ''));
    statements.push({
      start,
      end,
      storage,
      type,
      declarators: code.slice(declaratorsStart, end - 1),
      declaratorsStart,
      names,
    });
  }
  return statements;
}

const outlines = new WeakMap<ShaderSource, Outline>();

export function outline(source: ShaderSource): Outline {
  return getOrAdd(outlines, source, () => {
    const code = source.map((line) => line.code ?? line.text).join('\n');
    const topLevel = topLevelOf(code.replace(DIRECTIVE, blank));
    const statements = findStatements(code, topLevel);
    const words = new Map<string, number>();
    for (const [word] of code.matchAll(/\w+/g)) words.set(word, (words.get(word) ?? 0) + 1);
    const globals = new Set([
      ...Array.from(topLevel.matchAll(/(?<=\w)\s+(\w+)/g), (match) => match[1]),
      ...statements.flatMap(({ names }) => names.map((name) => name.split('[')[0])),
    ]);
    const macros = new Set(Array.from(code.matchAll(/# *define +(\w+)/g), (match) => match[1]));
    const isModern = Number(/^ *# *version +(\d+)/m.exec(code)?.[1]) >= 130;
    return { code, isModern, statements, words, globals, macros };
  });
}

export interface Variable {
  name: string;
  type: string;
}

export function declared({ statements }: Outline, ...storages: string[]): Variable[] {
  return statements
    .filter(({ storage }) => storages.includes(storage!))
    .flatMap(({ names, type }) => names.map((name) => ({ name, type })));
}

export const isShadertoy = ({ words }: Outline): boolean =>
  (words.has('mainImage') || words.has('mainCubemap')) && !words.has('main');
