import meshes from '../features/mesh/extension.js';
import grading from '../features/light/extension.js';
import { GlCamera } from '../features/camera/gl-camera.js';
import { GlBuffer } from '../features/geometry/gl-buffer.js';
import { BUILT_IN_SHAPES } from '../features/geometry/shapes.js';
import { GlGroup } from '../features/mesh/gl-group.js';
import { GlMesh } from '../features/mesh/gl-mesh.js';
import { GlShader } from '../features/shader/gl-shader.js';
import { GlUniform } from '../features/shader/gl-uniform.js';
import { GlTexture } from '../features/texture/gl-texture.js';
import { use } from '../kernel/registry.js';

export * from './base.js';
export { GlBuffer, GlCamera, GlGroup, GlMesh, GlShader, GlTexture, GlUniform };

use(meshes, grading, {
  shapes: BUILT_IN_SHAPES,
  elements: {
    'gl-group': GlGroup,
    'gl-mesh': GlMesh,
    'gl-camera': GlCamera,
    'gl-shader': GlShader,
    'gl-texture': GlTexture,
    'gl-uniform': GlUniform,
    'gl-buffer': GlBuffer,
  },
});
