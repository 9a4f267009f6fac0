import { vec3, type mat4 } from 'gl-matrix';
import type { MeshObject } from '../mesh-node.js';
import { ownBounds } from './extent.js';
import { worldMatrix } from './transforms.js';

export interface Sphere {
  center: vec3;
  radius: number;
}

const world = new Float64Array(16) as unknown as mat4;

const columnProduct = (a: number, b: number): number =>
  Math.abs(world[a] * world[b] + world[a + 1] * world[b + 1] + world[a + 2] * world[b + 2]);

/** The world-space bounding sphere of a mesh, without its children. Infinite for a mesh with no positions. */
export function worldSphere(mesh: MeshObject, out: Sphere = { center: [0, 0, 0], radius: 0 }): Sphere {
  const bounds = ownBounds(mesh);
  vec3.transformMat4(out.center, bounds?.center ?? vec3.zero(out.center), worldMatrix(world, mesh));
  // Gershgorin's bound on how far the matrix stretches. It is exact unless the matrix shears.
  let stretch = 0;
  for (let column = 0; column < 12; column += 4)
    stretch = Math.max(
      stretch,
      columnProduct(column, 0) + columnProduct(column, 4) + columnProduct(column, 8),
    );
  out.radius = bounds ? bounds.radius * Math.sqrt(stretch) : Infinity;
  return out;
}

export const spheresTouch = (a: Sphere, b: Sphere): boolean =>
  vec3.squaredDistance(a.center, b.center) < (a.radius + b.radius) ** 2;
