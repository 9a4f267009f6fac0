// What only a model with clips, a skin or morph targets needs. It is fetched on first use.

export { Deformer } from './deformer.js';
export { Player } from './player.js';
export { PoseTable } from './pose-table.js';
