import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { checkLimit, LIMITS } from '../../../diagnostics/limits.js';
import { blank } from '../../../glsl/outline.js';
import type { ShaderSource, SourceLine } from '../../../values/shader-source.js';
import { Macros } from './macros.js';

/** Gives the lines of an `#id`, a URL or a `<name>`, or `undefined` while they load. `from` is the line that asks. */
export type IncludeReader = (target: string, from: SourceLine) => ShaderSource | undefined;

const INCLUDE = /^\s*#\s*include\s*(?:["'](.+?)["']|(<.+?>))/;

/** The lines without comments, and with the odd spaces and minus signs of pages and word processors made plain. */
function cleanLines(source: ShaderSource): string[] {
  const text = source.map((line) => line.text).join('\n');
  return text
    .replace(/\/\/.*|\/\*[^]*?(?:\*\/|$)/g, (comment, at: number) => {
      // A directive carries on past a line break in a comment.
      const isInDirective =
        comment.includes('\n') && /^\s*#/.test(text.slice(text.lastIndexOf('\n', at) + 1, at));
      return isInDirective ? blank(comment).replaceAll('\n', '\\\n') : blank(comment);
    })
    .replace(/[^\S\n]|\u200b/g, ' ')
    .replaceAll('−', '-')
    .split('\n');
}

/**
 * Gives each line its `code`, and replaces each `#include` with the lines that it names, once for each file. A
 * `<name>` may be statements, and so is repeated.
 * `undefined` while any is loading.
 */
export function preprocess(source: ShaderSource, read: IncludeReader): ShaderSource | undefined {
  const lines: SourceLine[] = [];
  const macros = new Macros();
  const done = new Set<string | undefined>();
  let isComplete = true;

  const expand = (part: ShaderSource, outer: (string | undefined)[]): void => {
    const chain = [...outer, part[0].file];
    checkLimit('nested includes', chain.length, LIMITS.nesting);
    cleanLines(part).forEach((clean, index) => {
      const line = part[index];
      const code = macros.read(clean);
      const [, path, target = path] = (/^ *# *include/.test(code) && INCLUDE.exec(line.text)) || [];
      if (!target)
        return checkLimit('lines of shader code', lines.push({ ...line, code }), LIMITS.shaderLines);
      // An earlier include that is still loading may define the macro that guards this one.
      const included = isComplete || !macros.isConditional ? read(target, line) : undefined;
      const file = included?.[0].file;
      if (!included) isComplete = false;
      else if (chain.includes(file)) {
        const circle = [...chain.filter(Boolean), file].join(' → ');
        throw new Diagnostic('reference-cycle', `#include goes in a circle: ${circle}.`, line.number);
      } else if (!path || !done.has(file)) expand(included, chain);
      done.add(file);
    });
  };

  expand(source, []);
  return isComplete ? lines : undefined;
}
