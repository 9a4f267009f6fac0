import { Chunk } from '../../kernel/chunk.js';

export const DERIVED_GEOMETRY = new Chunk('derived vertices', () => import('./derived.js'));
