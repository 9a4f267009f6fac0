import { Problem, warning } from '../diagnostics/problem.js';
import { RECORD_ATTRIBUTE } from '../glsl/per-mesh.js';
import type { Program, ProgramAttribute } from '../gpu/program.js';
import type { VertexInputs } from '../gpu/vertex-array.js';
import type { Stream } from '../scene/geometry.js';
import { matchAttribute } from '../values/supplied-names.js';
import type { BatchSpec } from './batch.js';
import { streamFor } from './batch-program.js';

function checkFit({ name, type }: ProgramAttribute, stream: Stream): void {
  const hasRightSize = type.columns > 1 ? stream.size === type.components : stream.size <= 4;
  const prefix = type.scalar === 'float' ? '' : type.scalar[0];
  if (hasRightSize && stream.type.startsWith(prefix)) return;
  const needed = `${name}:${type.components}${prefix && `:${prefix}32`}`;
  throw new Problem(
    'unfed-attribute',
    `the shader declares "${type.name} ${name}", which ${stream.name}:${stream.size}:${stream.type} cannot feed. Use layout="${needed}".`,
  );
}

function unfed({ name }: ProgramAttribute): Problem {
  const role = matchAttribute(name);
  return role === 'position'
    ? new Problem(
        'unfed-attribute',
        'it has no positions. Give it vertices, a shape, or a <gl-buffer> with a "position" field.',
      )
    : warning(
        'unfed-attribute',
        `its shader reads the ${role} of each vertex, but it has none, so they read as zero.`,
      );
}

/** Pairs each attribute of a program with its stream. Throws if the mesh cannot be drawn right. */
export function feedAttributes(
  program: Program,
  { geometry, material }: BatchSpec,
  warn: (problem: Problem) => void,
): VertexInputs {
  const feeds: [ProgramAttribute, Stream][] = [];
  let recordLocation: number | undefined;
  for (const attribute of program.attributes) {
    if (attribute.name === RECORD_ATTRIBUTE) {
      recordLocation = attribute.location;
      continue;
    }
    const stream = streamFor(attribute.name, geometry);
    if (stream) {
      checkFit(attribute, stream);
      feeds.push([attribute, stream]);
      continue;
    }
    const problem = material.code?.authoring.unfedAttribute(attribute, geometry) ?? unfed(attribute);
    if (!problem.isWarning) throw problem;
    warn(problem);
  }
  return { feeds, indices: geometry.indices, recordLocation, instanceCount: geometry.instanceCount };
}
