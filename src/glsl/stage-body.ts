import { AUTHOR_MAIN, FRAG_COLOR } from './names.js';
import { blank, type Outline, type Statement } from './outline.js';

/** The author's code, changed as little as possible to fit between what we put before and after it. */
export interface StageBody {
  /** Line for line with the author's. */
  text: string;
  /** Helper functions that must come before `text`. */
  support: string;
  /** Statements that give the author's globals their first values. */
  initializers: string;
}

export const lineBreaksOf = (text: string): string => blank(text).replaceAll(' ', '');

/**
 * A stage's code without `takenOver`, the inputs that we declare ourselves as plain globals. `restate` may give
 * other text for any other statement.
 */
export function rewriteStatements(
  { code, statements }: Outline,
  takenOver: ReadonlySet<string>,
  restate?: (statement: Statement, head: string) => string | undefined,
): string {
  let text = '';
  let copied = 0;
  for (const statement of statements) {
    const { start, end, storage, names, declarators, declaratorsStart } = statement;
    const head = code.slice(start, declaratorsStart);
    const kept = storage && storage !== 'const' ? names.filter((name) => !takenOver.has(name)) : names;
    const replacement =
      kept.length < names.length
        ? (kept.length ? `${head}${kept.join()};` : lineBreaksOf(head)) + lineBreaksOf(declarators)
        : restate?.(statement, head);
    if (replacement === undefined) continue;
    text += code.slice(copied, start) + replacement;
    copied = end;
  }
  return text + code.slice(copied);
}

/** Our own stages are written in 3.00, except that they write to `gl_FragColor`. */
export function ownStageBody(parsed: Outline, takenOver: ReadonlySet<string>): StageBody {
  const text = rewriteStatements(parsed, takenOver)
    .replace(/\bmain\b/, AUTHOR_MAIN)
    .replaceAll('gl_FragColor', FRAG_COLOR);
  return { text, support: '', initializers: '' };
}
