// The order of blending is a chunk of its own, fetched by the first scene in which it can matter.

export { orderBlended } from './blended-order.js';
export { Compositor } from './compositor.js';
