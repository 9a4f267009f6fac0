import { use, type Extension } from '../../kernel/registry.js';

/** The element and its GLSL are fetched when the tag is first seen. */
export default {
  elements: {
    async 'gl-decal'() {
      const { GlDecal, programs } = await import('./decals.js');
      use({ programs });
      return GlDecal;
    },
  },
} satisfies Extension;
