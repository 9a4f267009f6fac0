import type { Display } from '../../kernel/canvas/display.js';
import { Chunk } from '../../kernel/chunk.js';
import { describeHit } from './hit-details.js';
import type { Sight } from './ray-cast.js';

/** Lets rays through the transparent texels of a colour map. Loaded by any element that can give a mesh such a map. */
export const CLEAR_PIXELS = new Chunk('picking through textures', () => import('./clear-pixels.js'));

export const clearTest =
  (display: Display): Sight['isClear'] =>
  (sight, hit) =>
    hit.mesh.material!.modifiers.some((modifier) =>
      modifier.removes?.(describeHit(sight, hit).point, hit.mesh),
    ) || CLEAR_PIXELS.module?.isClearAt(sight, hit, display.renderer);
