// The public way in. It defines no tag: import an entry point as well.

import { GlCamera } from '../features/camera/gl-camera.js';
import { GlEffect } from '../features/effect/gl-effect.js';
import { GlGroup } from '../features/mesh/gl-group.js';
import { GlMesh } from '../features/mesh/gl-mesh.js';
import { GlModel } from '../features/model/gl-model.js';
import { sceneTools, type SceneTools } from '../features/scene-tools/chunk.js';
import type { Presentation, PresentedView } from '../features/scene-tools/presentation.js';
import type { RayPointer } from '../features/scene-tools/ray-pointer.js';
import type { SurfaceMap } from '../features/scene-tools/surface-maps.js';
import type { SurfaceMaterial } from '../features/scene-tools/surface-material.js';
import type { Surface } from '../features/scene-tools/surfaces.js';
import { GlShader } from '../features/shader/gl-shader.js';
import { GlTexture } from '../features/texture/gl-texture.js';
import { numberList } from '../values/lists.js';
import { count, fewNumbers, point } from '../values/parsers.js';

export * from './extend-base.js';
export {
  count,
  fewNumbers,
  GlCamera,
  GlEffect,
  GlGroup,
  GlMesh,
  GlModel,
  GlShader,
  GlTexture,
  numberList,
  point,
  sceneTools,
};
export type { Presentation, PresentedView, RayPointer, SceneTools, Surface, SurfaceMap, SurfaceMaterial };
