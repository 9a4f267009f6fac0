import { Chunk } from '../../kernel/chunk.js';
import { TEXTURES } from '../texture/index.js';

/** For materials that have layers, and for the attributes that give a mesh such a material. */
export const LAYERED = new Chunk('layered materials', () => import('./layered.js'), [TEXTURES]);
