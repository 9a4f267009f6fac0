// What other features may use.

export { BVH_TREES, type Bvh } from './bvh.js';
export { clearTest } from './clear-pixels-chunk.js';
export { describeHit } from './hit-details.js';
export { MeshEvents } from './mesh-events.js';
export { pickableOf } from './pickable.js';
export type { Hit } from './picking.js';
export { DEPTH_STEP } from './probe.js';
export { castRay, pickedGeometry, RayCast, type CastOptions, type Sight } from './ray-cast.js';
export { CLICK_SLOP, isRelayed } from './relay.js';
export { spanAlong } from './span.js';
