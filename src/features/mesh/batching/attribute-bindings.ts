import { Diagnostic, warning } from '../../../diagnostics/diagnostic.js';
import { SLOT_ATTRIBUTE } from '../../../glsl/per-mesh.js';
import type { Program, ProgramAttribute } from '../../../gpu/program.js';
import type { VertexInputs } from '../../../gpu/vertex-array.js';
import type { Stream } from '../../../gpu/vertex-stream.js';
import { matchAttribute } from '../../../values/supplied-names.js';
import { streamFor } from './batch-program.js';
import type { BatchSpec } from './batch.js';

function checkFit({ name, type }: ProgramAttribute, stream: Stream): void {
  const hasRightSize = type.columns > 1 ? stream.size === type.components : stream.size <= 4;
  const prefix = type.scalar === 'float' ? '' : type.scalar[0];
  if (hasRightSize && stream.type.startsWith(prefix)) return;
  const needed = `${name}:${type.components}${prefix && `:${prefix}32`}`;
  throw new Diagnostic(
    'unfed-attribute',
    `the shader declares "${type.name} ${name}", which ${stream.name}:${stream.size}:${stream.type} cannot feed. Use layout="${needed}".`,
  );
}

function unfed({ name }: ProgramAttribute): Diagnostic {
  const role = matchAttribute(name);
  return role === 'position'
    ? new Diagnostic(
        'unfed-attribute',
        'it has no positions. Give it vertices, a shape, or a <gl-buffer> with a "position" field.',
      )
    : warning(
        'unfed-attribute',
        `its shader reads the ${role} of each vertex, but it has none, so they read as zero.`,
      );
}

/** Pairs each attribute of a program with its stream. Throws if the mesh cannot be drawn right. */
export function bindVertexInputs(
  program: Program,
  { geometry, material }: BatchSpec,
  warn: (problem: Diagnostic) => void,
): VertexInputs {
  const bindings: [ProgramAttribute, Stream][] = [];
  let slotLocation: number | undefined;
  for (const attribute of program.attributes) {
    if (attribute.name === SLOT_ATTRIBUTE) {
      slotLocation = attribute.location;
      continue;
    }
    const stream = streamFor(attribute.name, geometry);
    if (stream) {
      checkFit(attribute, stream);
      bindings.push([attribute, stream]);
      continue;
    }
    const problem = material.code?.authoring.unfedAttribute(attribute, geometry) ?? unfed(attribute);
    if (!problem.isWarning) throw problem;
    warn(problem);
  }
  return { bindings, indices: geometry.indices, slotLocation, instanceCount: geometry.instanceCount };
}
