import { Chunk } from '../../../kernel/chunk.js';

/** The texture sampling code. Any element that can give a program a sampler loads this chunk first. */
export const TEXTURES = new Chunk('textures', () => import('./textures.js'));
