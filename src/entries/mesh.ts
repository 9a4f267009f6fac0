// Lit shapes in one request.

import meshes from '../features/mesh/extension.js';
import grading from '../features/light/extension.js';
import { GlCamera } from '../features/camera/gl-camera.js';
import type { GlBuffer } from '../features/geometry/gl-buffer.js';
import { BUILT_IN_SHAPES } from '../features/geometry/shapes.js';
import type { GlLight } from '../features/light/gl-light.js';
import { GlGroup } from '../features/mesh/gl-group.js';
import { GlMesh } from '../features/mesh/gl-mesh.js';
import type { GlShader } from '../features/shader/gl-shader.js';
import type { GlUniform } from '../features/shader/gl-uniform.js';
import type { GlTexture } from '../features/texture/gl-texture.js';
import { use } from '../kernel/registry.js';

export * from './base.js';
export { GlCamera, GlGroup, GlMesh };
export type { GlBuffer, GlLight, GlShader, GlTexture, GlUniform };

use(meshes, grading, {
  shapes: BUILT_IN_SHAPES,
  elements: {
    'gl-group': GlGroup,
    'gl-mesh': GlMesh,
    'gl-camera': GlCamera,
    'gl-shader': async () => (await import('../features/shader/gl-shader.js')).GlShader,
    'gl-uniform': async () => (await import('../features/shader/gl-uniform.js')).GlUniform,
    'gl-texture': async () => (await import('../features/texture/gl-texture.js')).GlTexture,
    'gl-buffer': async () => (await import('../features/geometry/gl-buffer.js')).GlBuffer,
    'gl-light': async () => (await import('../features/light/gl-light.js')).GlLight,
  },
});
