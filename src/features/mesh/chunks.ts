import { Chunk } from '../../kernel/chunk.js';
import { registry } from '../../kernel/registry.js';

/** The chunks that speed up questions about a large geometry. A mesh that has one asks for them. */
export const VERTEX_INDEXERS = registry<Chunk<unknown>>('vertexIndexers');
/** Up to this many vertices, in all instances, are visited in a fraction of a millisecond. */
export const FEW_VERTICES = 2048;

/** What only a layer of several meshes needs: ties between coplanar meshes, and frustum culling. */
export const COPLANAR = new Chunk('coplanar meshes', () => import('./ordering/coplanar/coplanar.js'));
export const TRANSPARENCY = new Chunk(
  'transparency',
  () => import('./ordering/transparency/transparency.js'),
  [COPLANAR],
);
export const DRAW_STATE = new Chunk(
  'depth and stencil',
  () => import('./ordering/draw-state/draw-state.js'),
  [TRANSPARENCY],
);
export const MESH_SHADERS = new Chunk('shaders on meshes', () => import('./shaders/mesh-shaders.js'));
