import { sameItems } from '../../../../support/collections.js';
import type { MeshObject } from '../../mesh-node.js';
import { worldMatrix } from '../../space/transforms.js';

/** Watching more than this share of a layer's meshes costs about as much as ordering the layer again. */
const MOST_WATCHED = 1 / 4;

const world = new Float32Array(16);

/** Returns a test of whether any of `meshes` has moved since this call. `total` counts all the meshes being ordered. */
export function watchMoves(meshes: readonly MeshObject[], total: number): () => boolean {
  // A skin changes a mesh's bounds without moving it.
  if (meshes.length > MOST_WATCHED * total || meshes.some(({ material }) => material!.deformation))
    return () => true;
  const before = meshes.map((mesh) => worldMatrix(new Float32Array(16), mesh));
  return () => meshes.some((mesh, i) => !sameItems(worldMatrix(world, mesh), before[i]));
}
