import type { Extension } from '../../kernel/registry.js';

/** The element and all that draws it are fetched when the tag is first seen. */
export default {
  elements: { 'gl-axes': async () => (await import('./axes.js')).start() },
} satisfies Extension;
