// The entry point of the `TEXTURES` chunk.

export { withHandFilters } from './float-sampling.js';
export { textureFacts } from './texture-uniforms.js';
export { bindTextures } from './texture-bindings.js';
