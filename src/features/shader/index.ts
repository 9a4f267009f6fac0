// What other features may use.

export type { ShaderNode } from './shader-node.js';
