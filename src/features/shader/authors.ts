import { Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { anyOf, didYouMean } from '../../diagnostics/wording.js';
import { Chunk } from '../../kernel/chunk.js';
import { OWN_PREFIX } from '../../values/supplied-names.js';
import { ExplicitUniform, UNIFORMS, type Material, type ProgramPart } from '../material/index.js';
import { DIALECTS } from './glsl/dialects.js';
import { fitsSupplied, matchUniform, suppliedNames } from './supplied-names.js';

export const ADDED_VALUES = new Chunk('added values', () => import('./added-values.js'));

function askedFor(name: string, type: string, { uniforms }: Material): string | undefined {
  const explicit = uniforms.get(name);
  return explicit ? explicit.source : matchUniform(name, type);
}

/** What authors' stages add to a program: their dialects, their names for supplied values, and the page's uniforms. */
export const AUTHORS: ProgramPart = {
  dialects: DIALECTS,

  suppliedFor(name, type, material) {
    const value = askedFor(name, type, material);
    return value && fitsSupplied(value, type) ? value : undefined;
  },

  bindUniform(uniform, context) {
    const { frame, material, problems } = context;
    const { name, type, length } = uniform;
    if (name.startsWith(OWN_PREFIX)) return undefined;
    const asked = length ? undefined : askedFor(name, type.name, material);
    // A per-mesh value is not among `UNIFORMS`, and cannot go into a struct.
    if (asked && UNIFORMS.has(asked) && fitsSupplied(asked, type.name))
      return ADDED_VALUES.module?.bindAdded(uniform, asked, context);
    if (asked)
      problems.push(
        new Diagnostic('uniform-mismatch', `source="${asked}" does not fit "${type.name} ${name}".`),
      );
    const explicit = new ExplicitUniform(uniform, material.uniforms, frame.context.noteDiagnostics);
    const { nodes, read } = explicit;
    return nodes.length ? { uniform, read, follows: nodes, problems: explicit.problems } : undefined;
  },

  bindUnfed(uniform, { material: { uniforms }, problems }) {
    const { name, type, length = 1 } = uniform;
    const fitting = Object.keys(suppliedNames().table).filter((value) => fitsSupplied(value, type.name));
    const offer = fitting.length ? `, with a value or with a source: ${anyOf(fitting)}` : '';
    const problem = warning(
      'unfed-uniform',
      `nothing feeds "${type.name} ${name}", so it reads zero.${didYouMean(name, uniforms.keys())} Add <gl-uniform name="${name}">${offer}.`,
    );
    problems.push(problem);
    // Another material may have left a value in the shared program.
    const zeros = new Float32Array(type.components * length);
    return { uniform, read: () => zeros };
  },
};
