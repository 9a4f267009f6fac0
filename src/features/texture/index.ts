// What other features may use.

export { DRAWN_TEXTURES, TEXTURES } from './chunks.js';
export { findImage } from './find-image.js';
export { probeAlpha } from './images.js';
