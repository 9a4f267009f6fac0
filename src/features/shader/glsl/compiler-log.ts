import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { AUTHOR_MAIN, authorsNames, FRAG_COLOR } from '../../../glsl/names.js';
import type { Stage } from '../../../glsl/outline.js';
import type { ProgramSource, StageSource } from '../../../glsl/program-types.js';

const tidy = (log: string): string =>
  authorsNames(log)
    .replaceAll(AUTHOR_MAIN, 'main')
    .replaceAll(FRAG_COLOR, 'gl_FragColor')
    .replaceAll('\0', '')
    .trim();

/** The compiler's first error, at the line that the author wrote. Later ones mostly follow from it. */
function compileProblem(stage: Stage, { origins }: StageSource, log: string): Diagnostic {
  const [, reported, complaint] = /ERROR: *\d+:(\d+): *(.*)/.exec(log) ?? [];
  if (!reported) return new Diagnostic('shader-compile', `the ${stage} stage does not compile: ${tidy(log)}`);
  // Past the author's last line is our own code, which only fails when theirs left something open.
  const isPastEnd = +reported > origins.length;
  const line = isPastEnd ? origins.findLast(({ text }) => text.trim())! : origins[Math.max(0, +reported - 1)];
  const where = `line ${line.number}${line.file ? ` of ${line.file}` : ''}`;
  const cause =
    isPastEnd && /syntax/.test(complaint)
      ? 'the code ends early. Is a "}" or a ";" missing?'
      : tidy(complaint);
  return new Diagnostic(
    'shader-compile',
    `the ${stage} stage, ${where}: ${cause}\n${line.number} | ${line.text.trim()}`,
    line.number,
  );
}

function linkProblem(log: string): Diagnostic {
  const hint = /varying/i.test(log)
    ? '\nWith no vertex stage of its own, a shader can declare varyings for uv, color, normal and position, such as vUv or v_color.'
    : '';
  return new Diagnostic('shader-link', `the vertex and fragment stages do not link: ${tidy(log)}${hint}`);
}

/** The diagnostic for a stage's compile log or, with no stage, for the link log. */
export const explainLog = (source: ProgramSource, stage: Stage | undefined, log: string): Diagnostic =>
  stage ? compileProblem(stage, source[stage], log) : linkProblem(log);
