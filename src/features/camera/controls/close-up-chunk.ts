import { Chunk } from '../../../kernel/chunk.js';

/** Loaded when the user first presses or focuses a canvas, which comes before any zoom or double-click. */
export const CLOSE_UP = new Chunk('zooming in', () => import('./close-up.js'));
