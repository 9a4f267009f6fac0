// What other features may use.

export { builtInTexture } from './chunks.js';
