// Gets the code and the numbers for `shape="surface"`.

import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { Chunk } from '../../kernel/chunk.js';
import { Change, Readiness } from '../../kernel/graph/node.js';
import type { BufferField, GeometryRecipe } from '../geometry/index.js';
import type { ShapeValues } from './attributes.js';
import { fileOf, forgetFile, type FileKind } from './shape-file.js';
import type { ShapedNode } from './shaped-node.js';
import type { Grid } from './surface/grid.js';

const SURFACES = new Chunk('surfaces', () => import('./surface/surface.js'));

const GRID_FILE: FileKind<Grid> = {
  name: 'grid',
  load: async (url, signal) => (await SURFACES.load()).loadGrid(url, signal),
};

/** `points` are the positions in the mesh's buffers, which take the place of `heights` and `src`. */
export function surfaceOf(
  recipe: GeometryRecipe & ShapeValues,
  points: BufferField | undefined,
  node: ShapedNode,
): GeometryRecipe | undefined {
  const given = points ?? recipe.heights;
  if (given) forgetFile(node);
  if (!SURFACES.module) node.owner.require(SURFACES, Readiness.Loading, () => node.markDirty(Change.Shape));
  const source = given ?? fileOf(node, recipe.src!, GRID_FILE);
  const result = source && SURFACES.module?.withSurface(recipe, source);
  node.owner.report('surface', result instanceof Diagnostic ? result : undefined);
  return result instanceof Diagnostic ? undefined : result;
}
