import type { Lighting } from '../glsl/lighting.js';
import type { RecordList } from '../gpu/vertex-array.js';
import { Lazy } from '../support/lazy.js';
import type { Run } from './draw-runs.js';
import type { TextureFeed } from './texture-feeds.js';
import { TEXTURES } from './texture-part.js';

/** A layer's own lights, as a pass sees them. */
export interface LightRig extends Lighting {
  /** The numbers behind one of its uniforms, kept up to date by `prepare`. */
  numbersFor(uniform: string): ArrayLike<number> | undefined;
  textureFor(sampler: string): Pick<TextureFeed, 'sampler' | 'texture'> | undefined;
  /** Readies the lights for a frame, drawing any shadow maps that are stale. Returns the number of draw calls. */
  prepare(runs: readonly Run[], records: RecordList): number;
  /** Draws what stands behind the scene. Returns the number of draw calls. */
  drawSky(): number;
  dispose(): void;
}

export const LIGHTS = new Lazy('lights', () => import('./lights/rig.js'), TEXTURES);
