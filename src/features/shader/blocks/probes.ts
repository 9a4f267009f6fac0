// A per-mesh value, such as the model matrix, is no uniform: the wrapper computes it in GLSL, for each declaration that
// asks for it. It sees only plain declarations. So each member that might ask is declared again as a plain uniform, its
// probe. A probe that the wrapper takes over then replaces its member, and the others are removed.

import { authorsNames } from '../../../glsl/names.js';
import { outline } from '../../../glsl/outline.js';
import { lineBreaksOf } from '../../../glsl/stage-body.js';
import type { ShaderSource } from '../../../values/shader-source.js';
import { outsideBlocks, replaceBlocks, type Declaration } from './declarations.js';

/** The type of a declaration that only keeps a block's global name from being taken for a dialect's input. */
const PLACEHOLDER = 'gle_member';
/** The prefix for a global member that has given its name to its probe. */
const REPLACED = 'gle_replaced';

const PROBE = 'gleProbe';
const DOT = 'gleDot';
const UNTAKEN = RegExp(`uniform (?:${PLACEHOLDER} |\\w+ ${PROBE})\\w+;`, 'g');
const PER_MESH_TYPES = /^(float|vec[34]|mat[34])$/;

const probeName = ({ block, instance }: Declaration, member: string): string =>
  PROBE + authorsNames([block, instance, member].join(DOT));

/** The block, the instance name and the member that a probe stands for. */
export const readProbe = (name: string): string[] | undefined =>
  name.startsWith(PROBE) ? name.slice(PROBE.length).split(DOT) : undefined;

const usesOf = ({ instance }: Declaration, member: string): RegExp =>
  RegExp(instance ? `\\b${instance}\\s*\\.\\s*${member}\\b` : `\\b${member}\\b(?<!\\.\\s*${member})`, 'g');

/** The source, with each block's probes after it on its last line. */
export function withProbes(source: ShaderSource): ShaderSource {
  const { code } = outline(source);
  const rest = outsideBlocks(code);
  const lines = replaceBlocks(code, (declaration, text) => {
    const { instance, isArray, members } = declaration;
    const globals = instance ? [instance] : members.map(({ name }) => name);
    const probed = members.filter(
      (member) =>
        !isArray &&
        !member.isArray &&
        PER_MESH_TYPES.test(member.type) &&
        usesOf(declaration, member.name).test(rest),
    );
    return [
      // Desktop GLSL chooses its binding points in the shader, which ES 3.00 cannot.
      text.replace(/^layout\s*\([^)]*\)/, (layout) => layout.replace(/\bbinding *= *\w+/, 'std140')),
      ...globals.map((name) => `uniform ${PLACEHOLDER} ${name};`),
      ...probed.map(({ name, type }) => `uniform ${type} ${probeName(declaration, name)};`),
    ].join('');
  }).split('\n');
  return source.map((line, index) => ({ ...line, code: lines[index] }));
}

export interface Resolved {
  /** Each stage's text, as it is to be compiled. */
  texts: string[];
  declarations: Declaration[];
  /** The members that the buffers need not hold, as `Block.member`. */
  replaced: Set<string>;
  /** The words that the stages use outside the blocks, and those of them that follow a dot. */
  words: Set<string>;
  fields: Set<string>;
}

/** Ends the probing, given the wrapped text of both stages. */
export function resolveProbes(wrapped: string[]): Resolved {
  const cleared = wrapped.map((text) => text.replace(UNTAKEN, ''));
  const taken = new Set(cleared.join().match(RegExp(`${PROBE}\\w+`, 'g')));
  const declarations: Declaration[] = [];
  const replaced = new Set<string>();
  const texts = cleared.map((stage) => {
    const edits: [from: RegExp, to: string][] = [];
    const seen = new Set<string>();
    const text = replaceBlocks(stage, (declaration, written) => {
      // Several material chunks may share one block.
      const spelling = written.replace(/\s+/g, '');
      if (seen.has(spelling)) return lineBreaksOf(written);
      seen.add(spelling);
      declarations.push(declaration);
      for (const { name } of declaration.members) {
        const probe = probeName(declaration, name);
        if (!taken.has(probe)) continue;
        replaced.add(authorsNames(`${declaration.block}.${name}`));
        if (declaration.instance) edits.push([usesOf(declaration, name), probe]);
        else {
          edits.push([RegExp(`\\b${probe}\\b`, 'g'), name]);
          written = written.replace(RegExp(`\\b${name}(?=\\s*[,;])`), REPLACED + authorsNames(name));
        }
      }
      return written;
    });
    return edits.reduce((edited, [from, to]) => edited.replace(from, (use) => to + lineBreaksOf(use)), text);
  });
  const uses = authorsNames(outsideBlocks(texts.join('\n')));
  const words = new Set(uses.match(/\w+/g));
  const fields = new Set(Array.from(uses.matchAll(/\.\s*(\w+)/g), (match) => match[1]));
  return { texts, declarations, replaced, words, fields };
}
