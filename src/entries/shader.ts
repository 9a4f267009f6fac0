// A full-canvas shader in one request.

import * as shaders from '../features/shader/shaders.js';
import type { GlEffect } from '../features/effect/gl-effect.js';
import { SHADERS } from '../features/shader/chunk.js';
import { GlShader } from '../features/shader/gl-shader.js';
import { GlUniform } from '../features/shader/gl-uniform.js';
import type { GlTexture } from '../features/texture/gl-texture.js';
import { use } from '../kernel/registry.js';

export * from './base.js';
export { GlShader, GlUniform };
export type { GlEffect, GlTexture };

SHADERS.provide(shaders);
use({
  elements: {
    'gl-shader': GlShader,
    'gl-uniform': GlUniform,
    'gl-texture': async () => (await import('../features/texture/gl-texture.js')).GlTexture,
    'gl-effect': async () => (await import('../features/effect/gl-effect.js')).GlEffect,
  },
});
