import { use, type Extension } from '../../kernel/registry.js';

/** The element and its pass are fetched when the tag is first seen. */
export default {
  elements: {
    async 'gl-ground'() {
      const { GlGround, passes } = await import('./ground-pass.js');
      use({ passes });
      return GlGround;
    },
  },
} satisfies Extension;
