import { Chunk } from '../../../kernel/chunk.js';
import { SAMPLER_TYPES } from '../typed/chunks.js';

/** Draws textures that have several outputs, several layers, or integers. */
export const OUTPUTS = new Chunk('texture outputs', () => import('./outputs.js'), [SAMPLER_TYPES]);
