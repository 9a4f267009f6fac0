import { Chunk } from '../../kernel/chunk.js';

/** Fetched for a large geometry, and by whatever casts rays on every frame. Without it, a ray tests every primitive. */
export const FAST_SEARCH = new Chunk('fast picking', () => import('./search/search.js'));
