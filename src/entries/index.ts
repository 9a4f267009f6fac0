import axes from '../features/axes/extension.js';
import clip from '../features/clip/extension.js';
import fog from '../features/fog/extension.js';
import decal from '../features/decal/extension.js';
import ground from '../features/ground/extension.js';
import picking from '../features/picking/extension.js';
import reading from '../features/reading/extension.js';
import splats from '../features/splats/extension.js';
import text from '../features/text/extension.js';
import { GlAnimate } from '../features/animation/gl-animate.js';
import type { GlAxes } from '../features/axes/gl-axes.js';
import type { CameraView, GlViewDetail } from '../features/camera/view-detail.js';
import type { GlClip } from '../features/clip/gl-clip.js';
import type { GlDecal } from '../features/decal/gl-decal.js';
import { GlEffect } from '../features/effect/gl-effect.js';
import type { GlFog } from '../features/fog/gl-fog.js';
import type { BoundingBox } from '../features/geometry/bounding-box.js';
import type { GlGround } from '../features/ground/gl-ground.js';
import { GlLabel } from '../features/label/gl-label.js';
import { GlLight } from '../features/light/gl-light.js';
import { GlModel } from '../features/model/gl-model.js';
import { GlPart } from '../features/model/gl-part.js';
import { Admission } from '../features/model/loading/admission.js';
import type { GlProgressDetail } from '../features/files/index.js';
import type { ModelContents } from '../features/model/pieces.js';
import type { GlPointerEvent } from '../features/picking/mesh-events.js';
import type { Hit } from '../features/picking/picking.js';
import type { GlText } from '../features/text/gl-text.js';
import xr from '../features/xr/extension.js';
import type { GlXrDetail, XrMode } from '../features/xr/index.js';
import { use } from '../kernel/registry.js';

export * from './core.js';
export { GlAnimate, GlEffect, GlLabel, GlLight, GlModel, GlPart };
export type { GlAxes, GlClip, GlFog, GlDecal, GlGround, GlText, BoundingBox, CameraView, GlViewDetail };
export type { GlXrDetail, XrMode };
export type { GlPointerEvent, GlProgressDetail, Hit, ModelContents };

use(picking, reading, xr, ground, decal, fog, clip, splats, text, axes, {
  controllers: { admission: Admission },
  elements: {
    'gl-effect': GlEffect,
    'gl-light': GlLight,
    'gl-animate': GlAnimate,
    'gl-label': GlLabel,
    'gl-model': GlModel,
    'gl-part': GlPart,
  },
});
