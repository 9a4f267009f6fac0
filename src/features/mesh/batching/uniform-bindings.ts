import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { ProgramUniform } from '../../../gpu/program.js';
import type { Pass } from '../../../kernel/frame/pass.js';
import { VIEW_VALUES, type SuppliedValues } from '../../../kernel/frame/supplied-values.js';
import type { ShapeName } from '../../../kernel/graph/geometry.js';
import type { Versioned } from '../../../support/identity.js';
import { fitsSupplied, type SuppliedUniform } from '../../../values/supplied-names.js';
import type { Material } from '../../material/material.js';
import type { ExplicitUniform } from '../../shader/explicit-uniform.js';
import { TEXTURES } from '../../texture/chunks.js';
import type { TextureBinding } from '../../texture/sampling/texture-bindings.js';
import { suppliedFor } from './batch-program.js';

/** Where one uniform of a program gets its numbers. */
export interface UniformBinding {
  uniform: ProgramUniform;
  read(): ArrayLike<number>;
  /** Bindings with the same origin give the same numbers throughout a pass. */
  origin?: object;
  follows?: readonly Versioned[];
  explicit?: ExplicitUniform;
}

export interface UniformContext {
  pass: Pass;
  material: Material;
  textures: readonly TextureBinding[];
  shape: ShapeName | undefined;
  report(problem: Diagnostic): void;
}

/** The supplied value that a uniform asks for, whether or not it fits. */
export const askedFor = (
  { name, type, length }: ProgramUniform,
  material: Material,
): SuppliedUniform | undefined => (length ? undefined : suppliedFor(name, type.name, material));

/** Binds a uniform to a supplied value, if it asks for one that is in `values`. */
export function bindSupplied(
  uniform: ProgramUniform,
  { pass, material }: UniformContext,
  values: SuppliedValues,
): UniformBinding | undefined {
  const type = uniform.type.name;
  const supplied = askedFor(uniform, material);
  const value = supplied && fitsSupplied(supplied, type) && values[supplied];
  if (!value) return undefined;
  return {
    uniform,
    origin: value,
    read: () => value.read(pass, type),
    follows: value.follows && [pass.inputs[value.follows]],
  };
}

/** Finds the value for one uniform: a supplied one, or the page's own. With neither, it reads zero. */
export function bindUniform(uniform: ProgramUniform, context: UniformContext): UniformBinding | undefined {
  const { pass, material } = context;
  const ours = pass.lights?.numbersFor(uniform.name) ?? material.pbr?.numbersFor(uniform.name);
  if (ours) return { uniform, origin: ours, read: () => ours };
  const binding =
    bindSupplied(uniform, context, VIEW_VALUES) ?? material.code?.authoring.bindUniform(uniform, context);
  if (binding) return binding;
  const read = TEXTURES.module?.textureFacts(uniform, context);
  return read && { uniform, read };
}
