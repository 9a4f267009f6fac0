import type { Outline, Stage, Statement } from '../../../glsl/outline.js';
import { lineBreaksOf, rewriteStatements, type StageBody } from '../../../glsl/stage-body.js';
import { modernize } from './modernize.js';
import { renamingFor } from './renaming.js';

/** GLSL ES 1.00 lets a global be initialised from a uniform or another global, which 3.00 refuses. */
function needsRunTimeValue({ storage, names, declarators }: Statement): boolean {
  if (storage || !declarators.includes('=') || names.some((name) => name.includes('['))) return false;
  return Array.from(declarators.matchAll(/\b[a-z_]\w*\b(?!\s*\()/gi)).some(([word]) => !names.includes(word));
}

/** The body of a stage in any dialect. A fragment stage's outputs become plain globals. */
export function stageBody(parsed: Outline, takenOver: ReadonlySet<string>, stage: Stage): StageBody {
  let initializers = '';
  const text = rewriteStatements(parsed, takenOver, (statement, head) => {
    const { start, storage, type, names, declarators } = statement;
    if (stage === 'fragment' && storage === 'out') return `${type} ${lineBreaksOf(head)}${declarators};`;
    if (!needsRunTimeValue(statement)) return undefined;
    initializers += `gle_init${start}();\n`;
    return `${head}${names.join()}; void gle_init${start}() { ${declarators}; }`;
  });
  const renaming = renamingFor(parsed);
  return { text: modernize(text, parsed, stage, renaming), support: renaming.prelude, initializers };
}
