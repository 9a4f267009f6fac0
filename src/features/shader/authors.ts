import { Diagnostic, expected, toDiagnostic, warning } from '../../diagnostics/diagnostic.js';
import { anyOf, didYouMean } from '../../diagnostics/wording.js';
import type { ProgramUniform } from '../../gpu/program.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { fewNumbers } from '../../values/parsers.js';
import { OWN_PREFIX } from '../../values/supplied-names.js';
import {
  ExplicitUniform,
  UNIFORMS,
  type Material,
  type ProgramContext,
  type ProgramPart,
  type UniformBinding,
} from '../material/index.js';
import { DIALECTS } from './glsl/dialects.js';
import { fitsSupplied, matchUniform, suppliedNames } from './supplied-names.js';

function askedFor(name: string, type: string, { uniforms }: Material): string | undefined {
  const explicit = uniforms.get(name);
  return explicit ? explicit.source : matchUniform(name, type);
}

/** Binds an add-on's value. If that throws, or gives too few numbers, the shader reads zero and is told. */
function bindAdded(
  uniform: ProgramUniform,
  name: string,
  { frame, material }: ProgramContext,
): UniformBinding {
  const value = UNIFORMS.get(name)!;
  const { type } = uniform;
  const problems = new Map<SceneNode, Diagnostic>();
  const read = (): ArrayLike<number> => {
    try {
      const given = fewNumbers(value.read(frame, type.name));
      if (given.length < type.components)
        throw expected(`${type.components} numbers from the supplied value "${name}"`);
      if (problems.size) frame.context.noteDiagnostics();
      problems.clear();
      return given;
    } catch (caught) {
      problems.set(
        material.shader ?? material.additions[0].shader,
        toDiagnostic(caught, `the supplied value "${name}"`),
      );
      frame.context.noteDiagnostics();
      return new Float32Array(type.components);
    }
  };
  const input = value.follows && frame.inputs[value.follows];
  if (value.follows && !input)
    throw new Diagnostic(
      'invalid-value',
      `the value for ${uniform.name} follows "${value.follows}"; expected clock, pointer or scroll.`,
    );
  return { uniform, read, problems, follows: input && [input] };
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
      return bindAdded(uniform, asked, context);
    if (asked)
      problems.push(
        new Diagnostic('uniform-mismatch', `source="${asked}" does not fit "${type.name} ${name}".`),
      );
    const explicit = new ExplicitUniform(uniform, material.uniforms, frame.context.noteDiagnostics);
    const { nodes, read } = explicit;
    return nodes.length ? { uniform, read, follows: nodes, problems: explicit.problems } : undefined;
  },

  bindUnfed(uniform, { frame, material: { uniforms }, problems }) {
    const { name, type, length = 1 } = uniform;
    // GLSL Sandbox's extent of `surfacePosition`.
    if (name === 'surfaceSize' && type.name === 'vec2')
      return { uniform, read: () => [frame.width / frame.height, 1] };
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
