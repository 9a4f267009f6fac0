// What other features may use.

export { changeOnEachFrame, isAnimated, uncover } from './covering.js';
export { Keyframes } from './keyframes.js';
export { Timing } from './timing.js';
export { slerpBetween, type Turn } from './turns.js';
export { kindOf } from './value-kinds.js';
