import type { Lighting } from '../../../glsl/lighting.js';
import type { Stage } from '../../../glsl/outline.js';
import type { Blend } from '../../../gpu/state.js';
import { toLines, type ShaderSource } from '../../../values/shader-source.js';

/** The places in the built-in material where a chunk may add statements, in the order in which they run. */
export type Hook =
  // The vertex stage. `gle_point`, `gle_normal` and `gle_uv` may be changed before the varyings are written.
  | 'beforeVaryings'
  | 'afterPosition'
  // The fragment stage. `texel`, `surface` and `glow` are set at first, and the surface point after `beforePoint`.
  | 'afterBase'
  | 'beforePoint'
  | 'afterPoint'
  | 'beforeLight'
  | 'afterLight'
  | 'atEnd';

/** GLSL that is added to the built-in material: a texture's maps, a file's material, or an add-on's. */
export interface MaterialChunk extends Partial<Record<Hook, string>> {
  /** Equal for chunks that add equal text to the vertex stage. */
  key: string;
  /** Declarations. Those of the fragment stage come before the lights, which may call them. */
  vertex?: ShaderSource;
  fragment?: ShaderSource;
  /** By name: a varying's type, its value, and the inputs that this needs. Only those in use are declared. */
  varyings?: Readonly<Record<string, readonly [type: string, value: string, inputs?: string]>>;
  /** Whether `surface` and `glow` start as linear light, and not as sRGB. */
  isLinear?: boolean;
  /** Whether the chunk may lower the alpha, or move vertices. */
  usesAlpha?: boolean;
  isUnbounded?: boolean;
  /** GLSL for a map's texel, given that of the chunks before. */
  lookUp?(map: string, before: string | undefined): string | undefined;
}

/** The properties of a mesh, or of the screen, that decide the text of a built-in stage. */
export interface ProgramOptions {
  shading: 'unlit' | 'flat' | 'smooth';
  lighting?: Lighting;
  shape: string | undefined;
  blend?: Blend;
  isRoundPoints?: boolean;
  hasUvs: boolean;
  hasNormals?: boolean;
  hasColors?: boolean;
  hasOffsets?: boolean;
  hasPointSizes?: boolean;
  /** The names of the mesh's texture maps. */
  maps: readonly string[];
  /** Those of the maps that have a uv transform. */
  transformedMaps?: readonly string[];
  /** How many texture units the chunks that come last will take. */
  lateSamplers?: number;
  chunks: MaterialChunk[];
}

export const when = (condition: unknown, code: string): string => (condition ? code : '');

/** What the chunks add at one hook. */
export const hook = ({ chunks }: ProgramOptions, name: Hook): string =>
  chunks.map((chunk) => chunk[name] ?? '').join('\n');

/** A stage's lines: ours, with the chunks' declarations between. Those keep their own line numbers. */
export const stageLines = (
  { chunks }: ProgramOptions,
  stage: Stage,
  head: string,
  tail: string,
): ShaderSource => [...toLines(head), ...chunks.flatMap((chunk) => chunk[stage] ?? []), ...toLines(tail)];
