import { Chunk } from '../../kernel/chunk.js';
import { MESH_SHADERS } from '../mesh/index.js';
import { GLSL_FILES } from './glsl-file.js';

export const SHADERS = new Chunk('shaders', () => import('./shaders.js'), [MESH_SHADERS, GLSL_FILES]);
