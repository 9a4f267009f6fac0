import { Chunk } from '../../kernel/chunk.js';

export const LINE_BREAKS = new Chunk('wrapped text', () => import('./line-breaks.js'));
export const BILLBOARDS = new Chunk('billboards', () => import('./billboard.js'));
export const SOLIDS = new Chunk('extruded text', () => import('./solid/solid-text.js'));
