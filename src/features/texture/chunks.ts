import { Chunk } from '../../support/chunk.js';

/** All that samples a texture. Whatever can give a program a sampler fetches it first. */
export const TEXTURES = new Chunk('textures', () => import('./sampling/textures.js'));

/** All that draws to a texture, as a drawn `<gl-texture>` and a canvas with an effect do. */
export const DRAWN_TEXTURES = new Chunk(
  'drawn textures',
  () => import('./drawn/drawn-textures.js'),
  TEXTURES,
);
