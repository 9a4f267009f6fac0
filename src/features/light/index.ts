// What other features may use.

export { Casters } from './casters.js';
export { LIGHTS } from './chunk.js';
export {
  beamCode,
  beamDeclarations,
  LIGHT_DATA,
  SHADOW_MATRICES,
  VECTORS_PER_LIGHT,
  type LightLayout,
} from './glsl/lights.js';
export { SHADOW_MAPS } from './glsl/shadow-pyramid.js';
export { TONE_CURVES } from './glsl/tone-curves.js';
export { gradingOf } from './grading.js';
export { LightNode } from './light-node.js';
export type { Rig } from './rig.js';
