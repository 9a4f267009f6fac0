import { AUTHOR_MAIN, FRAG_COLOR, FRAG_DATA, RENAMED } from '../../../glsl/names.js';
import type { Outline, Stage } from '../../../glsl/outline.js';
import { BUILT_IN_EXTENSIONS } from './macros.js';
import type { Renaming } from './renaming.js';

// Every stage is compiled as GLSL ES 3.00. That lets a 1.00 stage link with a 3.00 one, and gives 1.00 code the
// features that WebGL 2 no longer offers it as extensions.

/** Rewrites a stage's words to 3.00, line for line. */
export function modernize(
  code: string,
  { globals, macros }: Outline,
  stage: Stage,
  renaming: Renaming,
): string {
  const replacements = new Map<string, string>([
    ['main', AUTHOR_MAIN],
    ['attribute', 'in'],
    ['varying', stage === 'vertex' ? 'out' : 'in'],
    ['gl_FragColor', FRAG_COLOR],
    ['gl_FragData', FRAG_DATA],
    ['gl_FragDepthEXT', 'gl_FragDepth'],
    // Stages then agree on precision, and a phone shows what the author's desktop did.
    ['mediump', 'highp'],
    ['lowp', 'highp'],
    ...BUILT_IN_EXTENSIONS.map((name) => [name, 'GL_ES'] as const),
  ]);
  if (stage === 'fragment') replacements.set('invariant', '');

  return code
    .replace(/^ *# *(version|extension|line)\b.*/gm, '')
    .replace(/\b([a-z_]\w*)(?=(\s*\()?)/gi, (word, _, call: string | undefined, at: number, text: string) => {
      const isInConstant = (): boolean =>
        /\bconst\b[^;{]*=/.test(
          text
            .slice(text.lastIndexOf(';', at) + 1, at)
            .split('{')
            .pop()!,
        );
      if (renaming.applies(word, !!call, isInConstant)) return RENAMED + word;
      const lookup =
        !globals.has(word) &&
        !macros.has(word) &&
        /^texture(?:2D|Cube)((?:Proj)?(?:Lod|Grad)?)(?:EXT)?$/.exec(word);
      return lookup ? `texture${lookup[1]}` : (replacements.get(word) ?? word);
    });
}
