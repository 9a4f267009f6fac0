import { use, type Extension } from '../../kernel/registry.js';

/** The element and its GLSL are fetched when the tag is first seen. */
export default {
  elements: {
    async 'gl-clip'() {
      const { GlClip, extension } = await import('./clipping.js');
      use(extension);
      return GlClip;
    },
  },
} satisfies Extension;
