import { Chunk } from '../../../kernel/chunk.js';

/** For `yaw`, `pitch`, `frame`, `name` and flights. Other scenes do without it. */
export const PLACING = new Chunk('camera placing', () => import('./placing.js'));
