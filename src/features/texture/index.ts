// What other features may use.

export { DRAWN_TEXTURES, TEXTURES } from './chunks.js';
export { scaledSize } from './drawn/scaled-size.js';
export type { TexturePass } from './drawn/texture-pass.js';
export { findImage } from './find-image.js';
export { probeAlpha } from './images.js';
export { chainedPassOf, effectBindingsOf, type ChainedPass } from './sampling/effect-inputs.js';
export { SAMPLER_TYPES } from './typed/chunks.js';
export { MAP_NAMES } from './sampling/float-sampling.js';
export type { TextureNode } from './texture-node.js';
