import { Diagnostic, warning } from '../../../diagnostics/diagnostic.js';
import type { Program, ProgramAttribute } from '../../../gpu/program.js';
import type { VertexInputs } from '../../../gpu/vertex-array.js';
import type { Stream } from '../../../gpu/vertex-stream.js';
import { registry } from '../../../kernel/registry.js';
import { looseForms, matchAttribute } from '../../../values/supplied-names.js';
import type { Geometry } from '../../geometry/index.js';
import { SLOT_ATTRIBUTE } from '../glsl/per-mesh.js';
import { MESH_SHADER_PARTS } from './batch-spec.js';

/** Attributes that are worked out from a geometry, by name, for the chunks of GLSL that read them. */
const DERIVED_STREAMS = registry<(geometry: Geometry) => Stream>('streams');

/** The stream to bind to an attribute: matched by exact name, else by role, else by a similar name. */
export function streamFor(name: string, geometry: Geometry): Stream | undefined {
  const exact =
    geometry.streams.findLast((stream) => stream.name === name) ?? DERIVED_STREAMS.get(name)?.(geometry);
  const role = matchAttribute(name);
  if (exact || role) return exact ?? (role === 'normal' ? geometry.normals : geometry.roles[role!]);
  const forms = looseForms(name).filter(Boolean);
  const similar = geometry.streams.filter((stream) =>
    looseForms(stream.name).some((form) => forms.includes(form)),
  );
  return similar.length === 1 ? similar[0] : undefined;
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
  geometry: Geometry,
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
      MESH_SHADER_PARTS.ask((part) => part.checkFit(attribute, stream));
      bindings.push([attribute, stream]);
      continue;
    }
    const problem =
      MESH_SHADER_PARTS.ask((part) => part.unfedAttribute(attribute, geometry)) ?? unfed(attribute);
    if (!problem.isWarning) throw problem;
    warn(problem);
  }
  return { bindings, indices: geometry.indices, slotLocation, instanceCount: geometry.instanceCount };
}
