// What other features may use.

export { TEXTURE_CAMERAS } from './chunk.js';
