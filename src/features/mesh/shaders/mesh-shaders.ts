// What authors' shaders need only on meshes. This chunk is fetched along with that of the shaders.

import { Diagnostic, warning } from '../../../diagnostics/diagnostic.js';
import { anyOf, didYouMean } from '../../../diagnostics/wording.js';
import { declared, outline } from '../../../glsl/outline.js';
import type { ProgramAttribute } from '../../../gpu/program.js';
import type { Stream } from '../../../gpu/vertex-stream.js';
import { OWN_PREFIX } from '../../../values/supplied-names.js';
import { SMOOTH_NORMALS, type Geometry } from '../../geometry/index.js';
import { suppliedFor, type MaterialProgram } from '../../material/index.js';
import type { MeshShaders } from '../batching/batch-spec.js';
import { UniformPools } from './uniform-pools.js';

const PROJECTING = ['projection', 'view-projection', 'model-view-projection'];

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

function unfedAttribute({ name, type }: ProgramAttribute, { streams }: Geometry): Diagnostic | undefined {
  if (name.startsWith(OWN_PREFIX)) return undefined;
  const names = streams.map((stream) => stream.name);
  const offer = names.length
    ? `The mesh has ${anyOf(names).replace(' or ', ' and ')}.${didYouMean(name, names)}`
    : '';
  return new Diagnostic(
    'unfed-attribute',
    `nothing feeds the shader's attribute ${name}. ${offer} Add <gl-buffer layout="${name}:${type.components}">, ` +
      'or use a name for position, color, normal, uv or point-size.',
  );
}

function missingProjection({ material, source }: MaterialProgram): Diagnostic | undefined {
  const vertex = material.code?.vertex;
  const reads = source?.reads;
  if (!vertex || !reads?.has('model-view') || PROJECTING.some((value) => reads.has(value))) return undefined;
  // The page may feed a projection of its own.
  const byName = { ...material, uniforms: new Map() };
  if (
    declared(outline(vertex), 'uniform').some(
      ({ name, type }) => suppliedFor(name, type, byName) === 'projection',
    )
  )
    return undefined;
  const fix =
    'If that matrix is meant to hold it too, add a <gl-uniform> of its name with source="model-view-projection".';
  return warning('missing-projection', `it reads the model-view matrix but no projection. ${fix}`);
}

export default {
  ...SMOOTH_NORMALS,
  meshShaders: { glsl: { UniformPools, checkFit, unfedAttribute, missingProjection } satisfies MeshShaders },
};
