import { Chunk } from '../../../kernel/chunk.js';
import { TEXTURES } from '../sampling/chunk.js';

/** What a shader or a texture needs if it has a sampler other than `sampler2D`. */
export const SAMPLER_TYPES = new Chunk('sampler types', () => import('./sampler-types.js'), [TEXTURES]);
