import type { Lighting } from '../../glsl/lighting.js';
import type { InstanceList } from '../../gpu/vertex-array.js';
import { Chunk } from '../../support/chunk.js';
import type { DrawCall } from '../mesh/ordering/draw-calls.js';
import { TEXTURES } from '../texture/chunks.js';
import type { TextureBinding } from '../texture/sampling/texture-bindings.js';

/** A layer's own lights, as a pass sees them. */
export interface LightRig extends Lighting {
  /** The value of one of the rig's uniforms, kept up to date by `prepare`. */
  numbersFor(uniform: string): ArrayLike<number> | undefined;
  textureFor(sampler: string): Pick<TextureBinding, 'sampler' | 'texture'> | undefined;
  /** Readies the lights for a frame, drawing any shadow maps that are stale. Returns the number of draw calls. */
  prepare(calls: readonly DrawCall[], instances: InstanceList): number;
  /** Draws the skybox, if there is one. Returns the number of draw calls. */
  drawSky(): number;
  dispose(): void;
}

export const LIGHTS = new Chunk('lights', () => import('./rig.js'), TEXTURES);
