import { Lazy } from '../support/lazy.js';

/** All that samples a texture. Whatever can give a program a sampler fetches it first. */
export const TEXTURES = new Lazy('textures', () => import('./textures.js'));

/** All that draws to a texture, as a drawn `<gl-texture>` and a canvas with an effect do. */
export const DRAWN_TEXTURES = new Lazy('drawn textures', () => import('./drawn-textures.js'), TEXTURES);
