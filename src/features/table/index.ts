// What other features may use.

import { Chunk } from '../../kernel/chunk.js';

export { CSV } from './chunks.js';
export const TABLES = new Chunk('tables and buffer files', () => import('./buffer-source.js'));
