// The entry point of the `CLOSE_UP` chunk.

export { DoubleClicks } from './double-click.js';
export { nearestDistance } from './zoom-limit.js';
