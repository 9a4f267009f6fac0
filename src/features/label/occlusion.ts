import { measureExtent, type MeshObject } from '../mesh/index.js';
import { DEPTH_STEP, RayCast, type CastOptions, type Sight } from '../picking/index.js';

const extent = new Float32Array(4);

/** How far in front of a point a surface must be to hide it, as a share of the scene's radius: a depth bias. */
const CLEARANCE = 1e-3;

/** The mesh between the eye and a point of the world, if there is one. */
export function findOccluder(
  sight: Sight,
  point: ArrayLike<number>,
  options: CastOptions = {},
): MeshObject | undefined {
  const { viewProjection: m, width, height } = sight;
  const [x, y, z, w] = [0, 1, 2, 3].map(
    (row) => m[row] * point[0] + m[row + 4] * point[1] + m[row + 8] * point[2] + m[row + 12],
  );
  if (!(w > 0)) return undefined;
  measureExtent(extent, sight.space.root);
  const depthPerUnit = Math.hypot(...[0, 4, 8].map((at) => m[at + 2] - (z / w) * m[at + 3])) / w;
  const farthest = Math.min(z / w - CLEARANCE * extent[3] * depthPerUnit - 2 * DEPTH_STEP, 1);
  return new RayCast(sight, ((1 + x / w) * width) / 2, ((1 - y / w) * height) / 2, options, farthest).hit
    ?.mesh;
}
