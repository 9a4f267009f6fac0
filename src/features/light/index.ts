// What other features may use.

export { LIGHTS } from './chunk.js';
export { LightNode } from './light-node.js';
