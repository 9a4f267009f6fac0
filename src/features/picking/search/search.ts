// The `FAST_SEARCH` chunk. It spares a ray the exact test of all but a few primitives.

import { CanvasNode } from '../../../kernel/graph/canvas-node.js';
import { arrayType } from '../../../values/data.js';
import type { MeshObject } from '../../mesh/index.js';
import { pickableOf } from '../pickable.js';
import type { Primitives } from '../primitives.js';
import type { Probe } from '../probe.js';
import { buildAtRest } from './background.js';
import { Beam, type Visit } from './beam.js';
import { finderOf } from './finder.js';
import { PatientCaster, QUICK_TO_SCAN } from './patient-caster.js';

export { PatientCaster, QUICK_TO_SCAN };

/** Fewer primitives than this are not worth a task of their own. */
const FEW = 1 << 12;

/** Visits at least the primitives of a mesh that a probe hits. If they are the offsets of instances, `around` holds one. */
export function search(
  mesh: MeshObject,
  primitives: Primitives,
  probe: Probe,
  visit: Visit,
  around?: readonly number[],
): void {
  const finder = finderOf(primitives);
  if (primitives.count > FEW && !finder.bvh) void buildAtRest(mesh, finder);
  finder.search(new Beam(probe, around), visit);
}

/**
 * A tap comes with no warning, and cannot wait. So a large surface gets its BVH before any ray, unless its vertices
 * would have to be copied for that.
 */
export function prepare(mesh: MeshObject): void {
  const { geometry, node, layer } = mesh;
  if (geometry?.mode !== 'triangles' || !(layer?.node instanceof CanvasNode)) return;
  const { roles, indices, vertexCount, thin } = geometry;
  const isPacked = roles.position?.stride === 12 && arrayType(roles.position.data.array) === 'Float32Array';
  if (!isPacked || roles.offset || thin || node.file?.poseAt !== undefined) return;
  if ((indices?.array.length ?? vertexCount) > 3 * QUICK_TO_SCAN)
    void buildAtRest(mesh, finderOf(pickableOf(geometry).primitives));
}
