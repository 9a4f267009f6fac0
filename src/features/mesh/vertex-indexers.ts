import type { Chunk } from '../../kernel/chunk.js';
import { registry } from '../../kernel/registry.js';
import type { MeshObject } from './mesh-node.js';

/** The chunks that speed up questions about a large geometry. A mesh that has one asks for them. */
export const VERTEX_INDEXERS = registry<Chunk<{ prepare(mesh: MeshObject): void }>>('vertexIndexers');
/** Up to this many vertices, in all instances, are visited in a fraction of a millisecond. */
export const FEW_VERTICES = 2048;
