// What other features may use.

export { TEXTURE_CAMERAS } from './chunk.js';
export type { TexturePass } from './texture-pass.js';
