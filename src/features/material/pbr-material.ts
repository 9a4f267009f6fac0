import type { mat2d } from 'gl-matrix';
import type { Target } from '../../gpu/targets.js';
import type { Pass } from '../../kernel/frame/pass.js';
import type { ShaderSource } from '../../values/shader-source.js';
import type { ProgramOptions } from './glsl/program-options.js';
import type { Sampled } from './material.js';

/** How the alpha of a colour map cuts a file's material. */
export interface AlphaMask {
  /** The alpha below which it is cut away. A material that is blended has none. */
  cutoff: number | undefined;
  /** The file's own map, the stream of uvs that it is looked up by, and their transform. */
  map: { sampled: Sampled; stream: string; matrix: mat2d } | undefined;
}

/** A material from a model's file. It takes the place of the built-in one. */
export interface PbrMaterial {
  /** It may let what is behind show, in places or all over. */
  readonly usesAlpha: boolean;
  /** An opaque material has none. */
  readonly alphaMask: AlphaMask | undefined;
  stages(options: ProgramOptions): { vertex: ShaderSource; fragment: ShaderSource };
  numbersFor(uniform: string): ArrayLike<number> | undefined;
  /** Set if light passes through it. Takes a copy of the picture so far, for it to bend. */
  readonly captureBackdrop: ((pass: Pass, target: Target | undefined) => void) | undefined;
}
