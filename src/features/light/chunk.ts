import { Chunk } from '../../kernel/chunk.js';
import { TEXTURES } from '../texture/index.js';

export const LIGHTS = new Chunk('lights', () => import('./light-pass.js'), [TEXTURES]);
