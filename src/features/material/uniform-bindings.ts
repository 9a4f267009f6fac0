import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { kebabCase } from '../../diagnostics/wording.js';
import type { Lighting } from '../../glsl/lighting.js';
import type { Dialects, ProgramRequest, ProgramSource } from '../../glsl/program-types.js';
import type { Holdings } from '../../gpu/cache.js';
import type { Program, ProgramUniform } from '../../gpu/program.js';
import type { Frame } from '../../kernel/frame/frame.js';
import type { TextureBinding } from '../../kernel/frame/pass.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { registry } from '../../kernel/registry.js';
import type { Versioned } from '../../support/identity.js';
import { OWN_PREFIX } from '../../values/supplied-names.js';
import type { MaterialChunk, ProgramOptions } from './glsl/program-options.js';
import type { Material } from './material.js';
import { UNIFORMS } from './supplied-values.js';

/** Where one uniform of a program gets its numbers. */
export interface UniformBinding {
  uniform: Pick<ProgramUniform, 'set'>;
  read(): ArrayLike<number>;
  /** Bindings with the same origin give the same numbers throughout a view. */
  origin?: object;
  follows?: readonly Versioned[];
  /** What is wrong with the values that it has read, by the node that gave each. */
  problems?: ReadonlyMap<SceneNode, Diagnostic>;
}

/** The uniforms and textures of a layer's lights. */
export interface LightInputs extends Lighting {
  numbersFor(uniform: string): ArrayLike<number> | undefined;
  textureFor(sampler: string): Pick<TextureBinding, 'sampler' | 'texture'> | undefined;
}

/** A program that is being built, as its parts see it. */
export interface ProgramContext {
  readonly frame: Frame;
  readonly material: Material;
  readonly options: ProgramOptions;
  readonly lights: LightInputs | undefined;
  readonly holdings: Holdings;
  readonly textures: readonly TextureBinding[];
  readonly uniforms: UniformBinding[];
  /** What is wrong with the shader, and with the mesh that it is drawn on. */
  readonly problems: Diagnostic[];
  readonly meshProblems: Diagnostic[];
}

/** What a feature adds to every program. For each question, the first answer counts. */
export interface ProgramPart {
  /** How to compile an author's stages. */
  dialects?: Dialects;
  /** The supplied value that an author's uniform asks for, if that fits its type. */
  suppliedFor?(name: string, type: string, material: Material): string | undefined;
  chunksFor?(context: ProgramContext): MaterialChunk[];
  /** Chunks that come after a file's material and the add-ons'. */
  lateChunksFor?(context: ProgramContext): MaterialChunk[];
  /** Every part has its turn, with what those before it wrote. */
  rewrite?(
    source: ProgramSource,
    context: ProgramContext,
    wrapping: Pick<ProgramRequest, 'output'>,
  ): ProgramSource;
  bindTextures?(program: Program, context: ProgramContext): TextureBinding[];
  /** Every part has its turn to add to the context's `uniforms`, once the textures are bound. */
  addBindings?(program: Program, context: ProgramContext): void;
  bindUniform?(uniform: ProgramUniform, context: ProgramContext): UniformBinding | undefined;
  /** For an author's uniform that nothing has bound. */
  bindUnfed?(uniform: ProgramUniform, context: ProgramContext): UniformBinding;
}

export const PROGRAM_PARTS = registry<ProgramPart>('programs');

/** The supplied value that a uniform gets. Ours are named for theirs, as `gle_modelView` and `gle_uView` are. */
export function suppliedFor(name: string, type: string, material: Material): string | undefined {
  return name.startsWith(OWN_PREFIX)
    ? kebabCase(name.replace(/^gle_(u(?=[A-Z]))?/, ''))
    : PROGRAM_PARTS.ask((part) => part.suppliedFor?.(name, type, material));
}

/** Finds the value for one uniform: the lights' or a file's, a supplied one, or the page's own. */
export function bindUniform(uniform: ProgramUniform, context: ProgramContext): UniformBinding | undefined {
  const { frame, material, lights } = context;
  const { name, type, length } = uniform;
  const ours = lights?.numbersFor(name) ?? material.pbr?.numbersFor(name);
  if (ours) return { uniform, origin: ours, read: () => ours };
  const value = length ? undefined : UNIFORMS.get(suppliedFor(name, type.name, material)!);
  if (!value || value.type) return PROGRAM_PARTS.ask((part) => part.bindUniform?.(uniform, context));
  const follows = value.follows && [frame.inputs[value.follows]];
  return { uniform, origin: value, read: () => value.read(frame, type.name), follows };
}
