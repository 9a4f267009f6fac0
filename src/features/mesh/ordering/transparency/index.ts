// Transparency sorting and depth peeling are a separate chunk, loaded by the first scene where blend order can matter.

export { orderBlended } from './blended-order.js';
export { Compositor } from './compositor.js';
