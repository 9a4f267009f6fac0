import type { Stream } from '../../gpu/vertex-stream.js';
import { getOrAdd } from '../../support/collections.js';
import { Data, type NumberArray } from '../../values/data.js';
import type { Vector3 } from '../../values/parsers.js';
import { assemble, type GeometryRecipe } from './assemble.js';
import { measureBounds } from './bounds.js';
import { isLaidOut } from './buffer-streams.js';
import { farOrigin, stretchedOrigin } from './far-origin.js';
import { movedBy } from './far.js';
import type { Geometry } from './geometry.js';
import { MeshGeometry, roleOf } from './mesh-geometry.js';
import { plainStream, readFloats } from './streams.js';
import type { TableStream } from './table-info.js';
import { thickLines } from './thick-lines.js';

/** A geometry whose vertices are measured from `origin`, in place of `original`. */
export interface Recentered {
  original: Geometry;
  geometry: Geometry;
  origin: Vector3 | undefined;
}

/** The origins still to be subtracted from the position and offset streams, by role. */
type Origins = Map<string | undefined, Vector3>;

function subtract(numbers: NumberArray, origin: Vector3, size: number, first = 0, stride = size): Data {
  const moved = new Float64Array(numbers);
  for (let axis = 0; axis < size; axis++)
    for (let at = first + axis; at < moved.length; at += stride) moved[at] -= origin[axis];
  return new Data(moved);
}

/** Recentres the page's own numbers, which have digits that float32 streams have lost. Deletes each origin used. */
function moveRecipe(recipe: GeometryRecipe, { roles }: Geometry, origins: Origins): GeometryRecipe {
  const take = (role: string | undefined): Vector3 | undefined => {
    const origin = origins.get(role);
    origins.delete(role);
    return origin;
  };
  const buffers = recipe.buffers.map((buffer) => {
    const { fields } = buffer.layout;
    const stride = fields.reduce((sum, { size }) => sum + size, 0);
    let { data } = buffer;
    let first = 0;
    for (const { name, size, type } of isLaidOut(data, buffer.layout) ? [] : fields) {
      const role = roleOf(name);
      const origin = type === 'f32' && roles[role!]?.name === name && take(role);
      if (origin) data = subtract(data.array, origin, size, first, stride);
      first += size;
    }
    // A table has recentred its own numbers.
    const toNear = (stream: TableStream): Stream => {
      const { name, perInstance, near } = stream;
      const role = roleOf(name);
      const isWanted = near && origins.get(role) === near.origin && take(role);
      return isWanted ? { ...near.stream, name, perInstance } : stream;
    };
    const toStreams: typeof buffer.toStreams = (...given) => buffer.toStreams(...given).map(toNear);
    return { ...buffer, data, toStreams };
  });
  const { vertices } = recipe;
  const { name, size } = roles.position!;
  const origin = vertices && name === 'vertices' && take('position');
  return origin
    ? { ...recipe, buffers, vertices: subtract(vertices.array, origin, size), vertexSize: size }
    : { ...recipe, buffers };
}

function recenter(original: Geometry, isStretched: boolean): Recentered {
  const thin = (original.thin ?? original) as MeshGeometry;
  const origins: Origins = new Map();
  let origin: Vector3 | undefined;
  for (const role of thin.roles.position ? (['position', 'offset'] as const) : []) {
    const stream: TableStream | undefined = thin.roles[role];
    // A w component would scale the origin.
    const bounds =
      stream &&
      stream.size < 4 &&
      measureBounds(stream, undefined, stream.perInstance ? undefined : thin.indices);
    // A table has judged each of its axes already.
    const isPerAxis = isStretched && !stream?.bounds;
    const own =
      stream?.near?.origin ??
      (bounds && (isPerAxis ? stretchedOrigin(bounds) : farOrigin(bounds.center, bounds.radius)));
    if (!own) continue;
    origins.set(role, own);
    origin = movedBy(origin, own);
  }
  if (!origin) return { original, geometry: original, origin };
  const parts = thin.source ? assemble(moveRecipe(thin.source.recipe, thin, origins)) : { ...thin };
  const moveStream = (stream: TableStream): TableStream => {
    const { name, size, perInstance, rowAt } = stream;
    const own = origins.get(roleOf(name));
    return own
      ? { ...plainStream(name, subtract(readFloats(stream), own, size), size), perInstance, rowAt }
      : stream;
  };
  const geometry = new MeshGeometry({ ...parts, streams: parts.streams.map(moveStream) });
  return { original, geometry: original.thin ? thickLines(geometry) : geometry, origin };
}

const originals = new WeakMap<Geometry, Geometry>();
/** By the original: as it is drawn, and where each axis is stretched to fit. */
const known = [new WeakMap<Geometry, Recentered>(), new WeakMap<Geometry, Recentered>()];

/** Accepts an original or an already recentred geometry. A geometry near its origin is left as it is. */
export function recentered(geometry: Geometry, isStretched = false): Recentered {
  const original = originals.get(geometry) ?? geometry;
  const result = getOrAdd(known[+isStretched], original, () => recenter(original, isStretched));
  originals.set(result.geometry, original);
  return result;
}
