import type { Display } from '../../kernel/canvas/display.js';
import { Chunk } from '../../support/chunk.js';
import type { Sight } from './ray-cast.js';

/** Lets rays through the clear pixels of a colour map. Whatever can give a mesh such a map fetches it. */
export const CLEAR_PIXELS = new Chunk('picking through textures', () => import('./clear-pixels.js'));

export const clearTest =
  (display: Display): Sight['isClear'] =>
  (sight, hit) =>
    CLEAR_PIXELS.module?.isClearAt(sight, hit, display.renderer);
