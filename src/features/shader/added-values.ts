// A chunk for the pages on which an add-on supplies values.

import { Diagnostic, expected, toDiagnostic } from '../../diagnostics/diagnostic.js';
import type { ProgramUniform } from '../../gpu/program.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { fewNumbers } from '../../values/parsers.js';
import { UNIFORMS, type ProgramContext, type UniformBinding } from '../material/index.js';

/** Binds an add-on's value. If that throws, or gives too few numbers, the shader reads zero and is told. */
export function bindAdded(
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
