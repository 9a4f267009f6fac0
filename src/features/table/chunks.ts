import { Chunk } from '../../kernel/chunk.js';

export const CSV = new Chunk('CSV files', () => import('./csv/csv-reader.js'));
