import { Chunk } from '../../kernel/chunk.js';
import { MESH_SHADERS } from '../mesh/index.js';

export const SHADERS = new Chunk('shaders', () => import('./shaders.js'), [MESH_SHADERS]);
