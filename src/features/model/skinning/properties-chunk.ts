import { Chunk } from '../../../kernel/chunk.js';

/** It comes with the reader of the files that have properties, so a player finds it loaded. */
export const PROPERTIES = new Chunk('animated materials and lights', () => import('./properties.js'));
