// What other features may use.

export { BUILT_IN_TEXTURES } from './chunks.js';
