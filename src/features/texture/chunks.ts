import { Chunk } from '../../kernel/chunk.js';

/** The texture sampling code. Any element that can give a program a sampler loads this chunk first. */
export const TEXTURES = new Chunk('textures', () => import('./sampling/textures.js'));

/** The render-to-texture code, for a drawn `<gl-texture>` or a canvas with an effect. */
export const DRAWN_TEXTURES = new Chunk('drawn textures', () => import('./drawn/drawn-textures.js'), [
  TEXTURES,
]);
