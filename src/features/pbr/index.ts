// What other features may use.

export { PBR_ATTRIBUTES } from './attributes.js';
export { LAYERED, requireLayers } from './chunk.js';
export { FileMaterial, hasLayers, type Surface } from './file-material.js';
export { pictureOf, sampled } from './file-pictures.js';
export { POSED_TANGENT, TRANSFORM_PREFIX, VALUE_PREFIX } from './glsl/file-chunk.js';
export { NO_LAYERS } from './layer-values.js';
export { LiveMaterial } from './live-material.js';
export type { MaterialInFile } from './mesh-materials.js';
export {
  PLAIN_MATERIAL,
  type ModelImage,
  type ModelMap,
  type ModelMapName,
  type ModelMaterial,
  type Quadruple,
} from './model-material.js';
export { uvTransform, type UvPlacement } from './uv-transform.js';
