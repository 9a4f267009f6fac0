// The entry point of the `LAYERED` chunk.

export { LayeredMaterial } from './layered-material.js';
export { followValues, resolveMaterial } from './mesh-materials.js';
