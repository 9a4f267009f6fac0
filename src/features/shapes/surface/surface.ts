// The entry point of the surfaces' chunk.

import { asDiagnostic, Diagnostic } from '../../../diagnostics/diagnostic.js';
import { keyOf } from '../../../kernel/element/id-watch.js';
import { getOrAdd } from '../../../support/collections.js';
import { Interned } from '../../../support/identity.js';
import { Data } from '../../../values/data.js';
import type { BufferField, GeometryRecipe } from '../../geometry/index.js';
import type { ShapeValues } from '../attributes.js';
import { readGrid, type Grid } from './grid.js';
import { indicesOf, normalsOf, uvsOf } from './lattice.js';
import { latticeOfGrid, latticeOfPoints } from './lattices.js';

export { loadGrid } from './grid-file.js';

/** What `heights` was given, a file's grid, or the positions in a buffer. */
export type SurfaceSource = NonNullable<ShapeValues['heights']> | Grid | BufferField;

type Lists = Pick<GeometryRecipe, 'vertices' | 'indices' | 'normals' | 'uvs' | 'mode'>;

const grids = new WeakMap<object, Grid>();
const surfaces = new Interned<Lists>();

function listsOf(
  source: SurfaceSource,
  { size, segments, mode = 'triangles' }: GeometryRecipe & ShapeValues,
): Lists {
  const drawn = mode === 'points' ? mode : mode.startsWith('line') ? 'lines' : 'triangles';
  const isBuffer = 'buffer' in source;
  const key = isBuffer
    ? [source.buffer.data.id, source.buffer.data.version, source.buffer.layout.key]
    : [keyOf(source), size, segments];
  return surfaces.get(`${drawn} ${key.join(' ')}`, () => {
    const lattice = isBuffer
      ? latticeOfPoints(source)
      : latticeOfGrid(
          'input' in source ? getOrAdd(grids, source, () => readGrid(source.input)) : source,
          size,
          segments,
        );
    return {
      mode: drawn,
      vertices: isBuffer ? undefined : new Data(lattice.points, 3),
      indices: indicesOf(lattice, drawn),
      // Lines and points that have normals would be lit.
      normals: drawn === 'triangles' ? normalsOf(lattice) : undefined,
      uvs: uvsOf(lattice),
    };
  });
}

/** The recipe with its surface spelled out as vertices, or what is wrong with the source. */
export function withSurface(
  recipe: GeometryRecipe & ShapeValues,
  source: SurfaceSource,
): GeometryRecipe | Diagnostic {
  try {
    const lists = listsOf(source, recipe);
    const { normals = lists.normals, uvs = lists.uvs } = recipe;
    const used = { shape: undefined, heights: undefined, size: undefined, vertexSize: undefined };
    // The recipe holds `lists`, which keeps them shared for as long as they are drawn.
    return Object.assign({ ...recipe, ...used, ...lists, normals, uvs }, { lists });
  } catch (caught) {
    const { code, message } = asDiagnostic(caught);
    return new Diagnostic(code, `${'input' in source ? 'heights' : 'shape="surface"'}: ${message}`);
  }
}
