import { Chunk } from '../../kernel/chunk.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import type { GlElement } from '../../kernel/element/gl-element.js';

const TRANSITIONS = new Chunk('transitions', () => import('./transitions.js'));

/** Part of the `resolve` of each element that has the attribute `transition`. */
export function resolveTransition(element: GlElement, deps: Dependencies): void {
  const { transition } = element.node as { transition?: string };
  if (transition) deps.attempt(() => deps.chunk(TRANSITIONS)?.follow(element, transition, deps));
}
