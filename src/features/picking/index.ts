// What other features may use.

export { clearTest } from './clear-pixels-chunk.js';
export { describeHit } from './hit-details.js';
export { MeshEvents } from './mesh-events.js';
export { pickableOf, pickedGeometry } from './pickable.js';
export type { Hit } from './picking.js';
export type { Primitives } from './primitives.js';
export { DEPTH_STEP } from './probe.js';
export { castRay, RayCast, type CastOptions, type Sight } from './ray-cast.js';
export { CLICK_SLOP, isRelayed } from './relay.js';
export { FAST_SEARCH } from './search-chunk.js';
export { spanAlong } from './span.js';
