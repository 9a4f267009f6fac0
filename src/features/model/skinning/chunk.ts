import { Chunk } from '../../../kernel/chunk.js';

export const SKINNING = new Chunk('animated models', () => import('./skinning.js'));
