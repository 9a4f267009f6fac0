import { Chunk } from '../../../kernel/chunk.js';

/** For `yaw`, `pitch`, `frame` and flights. A camera that has only `controls` does without it. */
export const PLACING = new Chunk('camera placing', () => import('./placing.js'));
