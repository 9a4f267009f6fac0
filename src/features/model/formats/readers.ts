import { Chunk } from '../../../kernel/chunk.js';

export const GLTF = new Chunk('glTF', () => import('./gltf/index.js'));
export const OBJ = new Chunk('OBJ', () => import('./obj/index.js'));
export const STL = new Chunk('STL', () => import('./stl/index.js'));
export const ANY_FORMAT = new Chunk('other formats', () => import('./any-format.js'));
