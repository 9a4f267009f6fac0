import { Chunk } from '../../kernel/chunk.js';

export const SHAPING = new Chunk('shapes', () => import('./shaping.js'));
