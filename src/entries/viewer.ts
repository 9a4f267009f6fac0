// A still glTF model, with camera controls, in one request.

import clip from '../features/clip/extension.js';
import fog from '../features/fog/extension.js';
import decal from '../features/decal/extension.js';
import ground from '../features/ground/extension.js';
import * as controls from '../features/camera/controls/camera-controls.js';
import * as placing from '../features/camera/controls/placing.js';
import meshes from '../features/mesh/extension.js';
import * as coplanar from '../features/mesh/ordering/coplanar/coplanar.js';
import * as gltf from '../features/model/formats/gltf/index.js';
import * as models from '../features/model/model-view.js';
import picking from '../features/picking/extension.js';
import reading from '../features/reading/extension.js';
import splats from '../features/splats/extension.js';
import * as textures from '../features/texture/sampling/textures.js';
import grading from '../features/light/extension.js';
import type { GlAnimate } from '../features/animation/gl-animate.js';
import { PLACING } from '../features/camera/controls/placing-chunk.js';
import { CONTROLS, GlCamera } from '../features/camera/gl-camera.js';
import type { CameraView, GlViewDetail } from '../features/camera/view-detail.js';
import type { GlClip } from '../features/clip/gl-clip.js';
import type { GlDecal } from '../features/decal/gl-decal.js';
import type { GlEffect } from '../features/effect/gl-effect.js';
import type { GlFog } from '../features/fog/gl-fog.js';
import type { BoundingBox } from '../features/geometry/bounding-box.js';
import type { GlBuffer } from '../features/geometry/gl-buffer.js';
import type { GlGround } from '../features/ground/gl-ground.js';
import type { GlLabel } from '../features/label/gl-label.js';
import type { GlLight } from '../features/light/gl-light.js';
import { COPLANAR } from '../features/mesh/chunks.js';
import type { GlGroup } from '../features/mesh/gl-group.js';
import type { GlMesh } from '../features/mesh/gl-mesh.js';
import { GLTF } from '../features/model/formats/readers.js';
import { GlModel, MODELS } from '../features/model/gl-model.js';
import type { GlPart } from '../features/model/gl-part.js';
import { Admission } from '../features/model/loading/admission.js';
import type { GlProgressDetail } from '../features/files/index.js';
import type { ModelContents } from '../features/model/pieces.js';
import type { GlPointerEvent } from '../features/picking/mesh-events.js';
import type { Hit } from '../features/picking/picking.js';
import type { GlShader } from '../features/shader/gl-shader.js';
import type { GlUniform } from '../features/shader/gl-uniform.js';
import { TEXTURES } from '../features/texture/chunks.js';
import type { GlTexture } from '../features/texture/gl-texture.js';
import xr from '../features/xr/extension.js';
import type { GlXrDetail, XrMode } from '../features/xr/index.js';
import { use } from '../kernel/registry.js';

export * from './base.js';
export { GlCamera, GlModel };
export type {
  GlAnimate,
  GlBuffer,
  GlEffect,
  GlGroup,
  GlLabel,
  GlLight,
  GlMesh,
  GlPart,
  GlShader,
  GlTexture,
  GlUniform,
};
export type { GlClip, GlFog, GlDecal, GlGround, BoundingBox, CameraView, GlViewDetail };
export type { GlXrDetail, XrMode };
export type { GlPointerEvent, GlProgressDetail, Hit, ModelContents };

CONTROLS.provide(controls);
PLACING.provide(placing);
COPLANAR.provide(coplanar);
TEXTURES.provide(textures);
MODELS.provide(models);
GLTF.provide(gltf);
use(meshes, grading, picking, reading, xr, ground, decal, fog, clip, splats, {
  controllers: { admission: Admission },
  elements: {
    'gl-camera': GlCamera,
    'gl-model': GlModel,
    'gl-group': async () => (await import('../features/mesh/gl-group.js')).GlGroup,
    async 'gl-mesh'() {
      const { GlMesh, shapes } = await import('../features/mesh/with-shapes.js');
      use({ shapes });
      return GlMesh;
    },
    'gl-part': async () => (await import('../features/model/gl-part.js')).GlPart,
    'gl-shader': async () => (await import('../features/shader/gl-shader.js')).GlShader,
    'gl-uniform': async () => (await import('../features/shader/gl-uniform.js')).GlUniform,
    'gl-texture': async () => (await import('../features/texture/gl-texture.js')).GlTexture,
    'gl-buffer': async () => (await import('../features/geometry/gl-buffer.js')).GlBuffer,
    'gl-light': async () => (await import('../features/light/gl-light.js')).GlLight,
    'gl-effect': async () => (await import('../features/effect/gl-effect.js')).GlEffect,
    'gl-animate': async () => (await import('../features/animation/gl-animate.js')).GlAnimate,
    'gl-label': async () => (await import('../features/label/gl-label.js')).GlLabel,
  },
});
