// What `TEXTURES` fetches.

export { withHandFilters } from './float-sampling.js';
export { textureFacts } from './texture-facts.js';
export { bindTextures } from './texture-feeds.js';
