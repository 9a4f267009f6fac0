import { Chunk } from '../../../kernel/chunk.js';
import { SAMPLER_TYPES } from '../typed/chunks.js';

/** Draws textures that have several outputs, several layers, or integers. */
export const OUTPUTS = new Chunk('texture outputs', () => import('./outputs.js'), [SAMPLER_TYPES]);

/** Draws meshes into a cube: its own, or those of the canvas. */
export const CUBE_SCENES = new Chunk('cubes of meshes', () => import('../cubes/cube-scenes.js'));
