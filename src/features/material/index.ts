// What other features may use.

export { ExplicitUniform } from './explicit-uniform.js';
export { builtInFragment } from './glsl/built-in-fragment.js';
export { varyingValue } from './glsl/built-in-vertex.js';
export { when, type MaterialChunk, type ProgramOptions } from './glsl/program-options.js';
export { MAP_SAMPLER, mapSampler, mapUv } from './map-samplers.js';
export { MaterialProgram } from './material-program.js';
export {
  COLOR_MAP,
  hasOwnResources,
  isAuthored,
  materialAt,
  SURFACE_MAPS,
  type AlphaMask,
  type Material,
  type PbrMaterial,
  type ShaderAdapter,
} from './material.js';
export { afterFragment, planeDistance, writePlane } from './plane-distance.js';
export {
  isShader,
  MAP_READERS,
  MaterialResource,
  syncPropertyUniforms,
  UniformResource,
  type Modifier,
  type ResourceHolder,
  type Sampled,
  type ShaderCode,
  type ShaderResource,
  type TextureResource,
  type UvTransform,
} from './resources.js';
export { numbers, UNIFORMS, type SuppliedValues } from './supplied-values.js';
export {
  bindUniform,
  PROGRAM_PARTS,
  suppliedFor,
  type LightInputs,
  type ProgramContext,
  type ProgramPart,
  type UniformBinding,
} from './uniform-bindings.js';
