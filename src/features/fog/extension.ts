import { use, type Extension } from '../../kernel/registry.js';

/** The element and its GLSL are fetched when the tag is first seen. */
export default {
  elements: {
    async 'gl-fog'() {
      const { GlFog, extension } = await import('./fogging.js');
      use(extension);
      return GlFog;
    },
  },
} satisfies Extension;
