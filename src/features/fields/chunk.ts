import { Chunk } from '../../kernel/chunk.js';
import { Change, Readiness, type SceneNode } from '../../kernel/graph/node.js';

export const FIELDS = new Chunk('fields', () => import('./fields.js'));

/** Fetches the chunk for a mesh with a colour map or glyphs. */
export function requireFields(mesh: SceneNode): void {
  if (!FIELDS.module) mesh.owner.require(FIELDS, Readiness.Blocking, () => mesh.markDirty(Change.Shape));
}
