// What other features may use.

export { yawAxes } from './basis.js';
export type { CameraNode } from './camera-node.js';
export { FRAMING } from './controls/framing.js';
export type { CameraView, GlViewDetail } from './view-detail.js';
