import { Chunk } from '../../kernel/chunk.js';

/** What only a layer of several meshes needs: ties between coplanar meshes, and frustum culling. */
export const COPLANAR = new Chunk('coplanar meshes', () => import('./ordering/coplanar/coplanar.js'));
export const CROWD_EDITS = new Chunk('quick edits', () => import('./edits/crowd-edits.js'), [COPLANAR]);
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
