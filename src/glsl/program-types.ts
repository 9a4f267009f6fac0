// What a program is built from, and what comes of it. `program-source.ts` does the building.

import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { ShaderSource, SourceLine } from '../values/shader-source.js';
import type { Outline, Stage, Variable } from './outline.js';
import type { StageBody } from './stage-body.js';

/** How the wrapper treats the colour that a fragment stage writes. */
export type Output = 'as-is' | 'straight-alpha' | 'opaque' | 'multiplier';

/** A uniform: a fragment is kept if its alpha is above x and no more than y. z is 1 while blending is off. */
export const ALPHA_RANGE = 'gle_alphaRange';

/** The varying through which a Shadertoy shader is mapped on a surface. */
export const SURFACE_UV = 'gle_vUv';

/** Where a program's vertices and per-mesh values come from: a mesh's buffers and instance data, or the screen. */
export interface VertexFeed {
  /** Equal for equal text. */
  key: string;
  /** GLSL for the supplied values that are not uniforms. A constructor cuts each down to its declared type. */
  values: Readonly<Record<string, string | undefined>>;
  /** GLSL that stands in for the attributes of some roles. */
  attributes: Readonly<Record<string, string | undefined>>;
  /** Declarations for before the vertex stage. */
  glsl: string;
  /** Statements for before `assignments`, which read `values` and `attributes`. */
  start(assignments: string): string;
}

/** Skinning and morph targets, applied before any vertex stage sees the vertices. */
export interface Deformation {
  /** Equal for equal text. */
  key: string;
  /** Defines `void gle_pose()`. */
  glsl: string;
  /** The globals that `gle_pose` fills, by the role of the attribute that each stands in for. */
  results: VertexFeed['attributes'];
}

/** Reads some of an author's uniforms from the instance table for each mesh, instead of setting them per draw call. */
export interface Pool {
  /** Equal for equal text. */
  key: string;
  /** GLSL for a uniform's value in either stage, or `undefined` if the uniform is not pooled. */
  expressionFor(uniform: Variable): string | undefined;
  /** Code for before each stage, and a statement for the start of the vertex stage. */
  vertex: string;
  fragment: string;
  start: string;
}

/** The name prefix of a `FragmentFilter`'s uniforms, which are set by whoever draws with the filter. */
export const FILTER_PREFIX = 'gle_filter';

/** Code that wraps both stages in order to discard some fragments. */
export interface FragmentFilter {
  /** Equal for equal text. */
  key: string;
  /** Declarations for each stage. */
  vertex?: string;
  fragment?: string;
  /** Statements to run around the stages. After the fragment stage, its colour is in `gle_result`. */
  afterVertex?: string;
  beforeFragment?: string;
  afterFragment: string;
  /** A fragment stage to use in place of an author's. */
  standIn?: ShaderSource;
}

export interface ImplicitInput extends Variable {
  storage: 'uniform' | 'in';
}

/** How our wrapper gets a colour out of a fragment stage. */
export interface FragmentEntry {
  /** Code that `run` needs before the stage. */
  support: string;
  /** Statements that leave the colour in `gle_written`. */
  run: string;
  /** Whether the output alpha is known to be 1 everywhere. */
  isOpaque: boolean;
  /** Whether the stage outputs the mesh's colour unchanged, as the shaders of most tutorials do. */
  copiesColor?(inputs: readonly (ImplicitInput & { value?: string })[]): boolean;
}

/** Support for stages that an author wrote. It is in a chunk that a page with only built-in stages never loads. */
export interface Dialects {
  implicitInputs(parsed: Outline, stage: Stage): ImplicitInput[];
  /** Throws if either stage has no entry point. */
  fragmentEntry(vertex: Outline, fragment: Outline): FragmentEntry;
  stageBody(parsed: Outline, takenOver: ReadonlySet<string>, stage: Stage): StageBody;
  explainLog(source: ProgramSource, stage: Stage | undefined, log: string): Diagnostic;
}

export interface ProgramRequest {
  /** Set if either stage is an author's. */
  dialects: Dialects | undefined;
  vertex: ShaderSource;
  fragment: ShaderSource;
  feed: VertexFeed;
  pool?: Pool;
  filter?: FragmentFilter;
  /** The supplied value to bind to an input, if nothing more explicit is bound. */
  supplied(input: ImplicitInput): string | undefined;
  /** The GLSL type that suits a sampler's texture, unless that is `sampler2D`. */
  samplerType(sampler: string): string | undefined;

  output: Output;
  /** False for a full-screen shader, which has no mesh opacity to apply. */
  hasMeshes?: boolean;
  /** Whether to discard fragments whose alpha is outside `ALPHA_RANGE`, which always excludes an alpha of 0. */
  selectsByAlpha?: boolean;
}

export interface StageSource {
  text: string;
  /** The author's line for each line number that the compiler reports. */
  origins: readonly SourceLine[];
}

export interface ProgramSource {
  /** Equal for equal text. */
  key: string;
  vertex: StageSource;
  fragment: StageSource;
  /** Whether the output alpha is known to be 1 everywhere. */
  isOpaque: boolean;
  /** Whether the output is just the mesh's colour, or its vertex colours. */
  copiesColor: boolean;
  /** The supplied values that the stages' declarations ask for. */
  reads: ReadonlySet<string>;
  /** Whether the vertex stage reads `gl_InstanceID`, and so would take the other meshes of a batch for instances. */
  readsInstanceId: boolean;
  dialects: Dialects | undefined;
}

/** The sampler of the instance table, which whoever draws binds. */
export const INSTANCE_SAMPLER = 'gle_instances';
