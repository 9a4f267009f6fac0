// Animation and skinning are a separate chunk, loaded only for models with clips, a skin or morph targets.

export { Deformer } from './deformer.js';
export { Player } from './player.js';
export { PoseTable } from './pose-table.js';
