// The entry point of the `PLACING` chunk.

export { Flight } from './flight.js';
export { findFramed, sphereOf } from './framing.js';
export { tightDistance } from './tight-fit.js';
