import { Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { anyOf, didYouMean } from '../../diagnostics/wording.js';
import { declared, outline } from '../../glsl/outline.js';
import type { ProgramSource } from '../../glsl/program-types.js';
import type { ProgramAttribute, ProgramUniform } from '../../gpu/program.js';
import type { Geometry } from '../../kernel/graph/geometry.js';
import {
  fitsSupplied,
  matchUniform,
  OWN_PREFIX,
  SUPPLIED_UNIFORM_NAMES,
} from '../../values/supplied-names.js';
import type { Material } from '../material/material.js';
import {
  askedFor,
  bindSupplied,
  type UniformBinding,
  type UniformContext,
} from '../mesh/batching/uniform-bindings.js';
import { TEXTURES } from '../texture/chunks.js';
import { ExplicitUniform } from './explicit-uniform.js';
import { DIALECTS } from './glsl/dialects.js';
import { PAGE_VALUES } from './page-values.js';
import type { ShaderCode } from './shader-code.js';
import { UniformPools } from './uniform-pools.js';

const PROJECTING = ['projection', 'view-projection', 'model-view-projection'] as const;

function unfedUniform({ name, type }: ProgramUniform, { uniforms }: Material): Diagnostic {
  const fitting = SUPPLIED_UNIFORM_NAMES.filter((value) => fitsSupplied(value, type.name));
  const offer = fitting.length ? `, with a value or with a source: ${anyOf(fitting)}` : '';
  return warning(
    'unfed-uniform',
    `nothing feeds "${type.name} ${name}", so it reads zero.${didYouMean(name, uniforms.keys())} Add <gl-uniform name="${name}">${offer}.`,
  );
}

function bindUniform(uniform: ProgramUniform, context: UniformContext): UniformBinding {
  const binding = bindSupplied(uniform, context, PAGE_VALUES);
  if (binding) return binding;
  const { pass, material, report } = context;
  const { name, type } = uniform;
  const explicit = new ExplicitUniform(uniform, material.uniforms, pass.noteDiagnostics);
  const facts = !explicit.nodes.length && TEXTURES.module!.textureFacts(uniform, context);
  if (facts) return { uniform, read: facts };
  const supplied = askedFor(uniform, material);
  if (supplied)
    report(new Diagnostic('uniform-mismatch', `source="${supplied}" does not fit "${type.name} ${name}".`));
  else if (!explicit.nodes.length) report(unfedUniform(uniform, material));
  return { uniform, read: explicit.read, follows: explicit.nodes, explicit };
}

/** The diagnostic for an attribute with no stream bound to it, if the author declared the attribute. */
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

/** The diagnostic for a vertex stage that is drawn under a camera, but never projects. */
function missingProjection(
  { vertex }: ShaderCode,
  source: ProgramSource | undefined,
): Diagnostic | undefined {
  const reads = source?.reads;
  if (!vertex || !reads?.has('model-view') || PROJECTING.some((value) => reads.has(value))) return undefined;
  if (
    declared(outline(vertex), 'uniform').some(({ name, type }) => matchUniform(name, type) === 'projection')
  )
    return undefined;
  const fix =
    'If that matrix is meant to hold it too, add a <gl-uniform> of its name with source="model-view-projection".';
  return warning('missing-projection', `it reads the model-view matrix but no projection. ${fix}`);
}

/** The diagnostic for a shader that has no meshes, and cannot be full-screen because it has a vertex stage. */
const NOTHING_TO_DRAW = warning(
  'missing-mesh',
  'it has a vertex stage and no mesh, so nothing is drawn. Add a <gl-mesh>, or leave that stage out to paint the whole picture.',
);

/** What only authors' shaders need. It is in the `SHADERS` chunk, which a page without them never loads. */
export const AUTHORING = {
  dialects: DIALECTS,
  bindUniform,
  unfedAttribute,
  missingProjection,
  NOTHING_TO_DRAW,
  UniformPools,
};
