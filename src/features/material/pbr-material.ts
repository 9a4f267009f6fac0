import type { mat2d } from 'gl-matrix';
import type { Target } from '../../gpu/targets.js';
import type { Pass } from '../../kernel/frame/pass.js';
import type { ShaderSource } from '../../values/shader-source.js';
import type { ProgramOptions } from './glsl/program-options.js';
import type { Sampled } from './material.js';

/** Where a colour map's alpha cuts away a file's material. */
export interface AlphaMask {
  /** The alpha below which fragments are discarded. An alpha-blended material has none. */
  cutoff: number | undefined;
  /** The file's colour map, the name of the uv stream that samples it, and the uv transform. */
  map: { sampled: Sampled; stream: string; matrix: mat2d } | undefined;
}

/** A material from a model's file. It takes the place of the built-in one. */
export interface PbrMaterial {
  /** Whether the material is alpha-blended, with an alpha that comes from a colour map or vertex colours. */
  readonly usesAlpha: boolean;
  /** An opaque material has none. */
  readonly alphaMask: AlphaMask | undefined;
  stages(options: ProgramOptions): { vertex: ShaderSource; fragment: ShaderSource };
  numbersFor(uniform: string): ArrayLike<number> | undefined;
  /** Set for a transmissive material. Copies the frame so far, for the material to refract. */
  readonly captureBackdrop: ((pass: Pass, target: Target | undefined) => void) | undefined;
}
