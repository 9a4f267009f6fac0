import { Chunk } from '../../kernel/chunk.js';
import { Readiness } from '../../kernel/graph/node.js';
import { TEXTURES } from '../texture/index.js';
import { givesPbrValues } from './attributes.js';
import type { Giver } from './given-values.js';

/** For materials that have layers, and for the attributes that give a mesh such a material. */
export const LAYERED = new Chunk('layered materials', () => import('./layered.js'), [TEXTURES]);

/** Fetches the chunk for a node that has any of the attributes. Its arrival resolves the node's material again. */
export function requireLayers(node: Giver): void {
  if (givesPbrValues(node)) node.owner.require(LAYERED, Readiness.Blocking);
}
