// What other features may use.

export type { XrMode } from './device.js';
export type { GlXrDetail } from './events.js';
