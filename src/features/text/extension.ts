import type { Extension } from '../../kernel/registry.js';

/** The element and all that draws it are fetched when the tag is first seen. */
export default {
  elements: { 'gl-text': async () => (await import('./texts.js')).start() },
} satisfies Extension;
