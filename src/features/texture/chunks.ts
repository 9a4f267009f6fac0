import { Chunk } from '../../kernel/chunk.js';
import { TEXTURES } from './sampling/chunk.js';

export { TEXTURES };

/** The render-to-texture code, for a drawn `<gl-texture>` or a canvas with an effect. */
export const DRAWN_TEXTURES = new Chunk('drawn textures', () => import('./drawn/drawn-textures.js'), [
  TEXTURES,
]);
