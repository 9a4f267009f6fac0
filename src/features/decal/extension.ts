import { use, type Extension } from '../../kernel/registry.js';

/** The element and its GLSL are fetched when the tag is first seen. */
export default {
  elements: {
    async 'gl-decal'() {
      const { GlDecal, extension } = await import('./decals.js');
      use(extension);
      return GlDecal;
    },
  },
} satisfies Extension;
