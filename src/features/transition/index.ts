// What other features may use.

export { resolveTransition } from './chunk.js';
export type { TransitionTiming } from './transition-timing.js';
