import { Chunk } from '../../kernel/chunk.js';

export const FORM_CONTROLS = new Chunk('form controls', () => import('./form-controls.js'));
