import type { BatchSet } from '../batching/batch-set.js';
import type { BatchHost } from '../batching/batch-spec.js';
import { batchOf, type Batch } from '../batching/batch.js';
import type { MeshObject } from '../mesh-node.js';
import { OPAQUE, type DrawCall } from '../ordering/draw-calls.js';
import type { DrawList } from '../ordering/draw-list.js';
import { MOST_COMPARED } from '../ordering/draw-order.js';
import type { Space } from '../space/space.js';
import { insert, remove } from './sorted-lists.js';

/** The pass that draws a layer's meshes, as an edit sees it. */
export interface MeshPass extends BatchHost {
  readonly batches: BatchSet;
  /** One for each view. */
  readonly lists: ReadonlyMap<unknown, DrawList>;
}

/** The layer's pass, if its batches are up to date. */
export function settledPass({ meshes, layer }: Space): MeshPass | undefined {
  const pass = (meshes.find(batchOf)?.batch as Batch | undefined)?.host as MeshPass | undefined;
  return pass?.frame.groupedAt === layer.membersVersion ? pass : undefined;
}

/**
 * Adds a mesh to its batch's draw call in each view, or removes it. Returns false if its coming or going may change
 * more than that call. The pass must then regroup, which also mends what was done here.
 */
export function spliceDraws(pass: MeshPass, mesh: MeshObject, isAdded: boolean): boolean {
  const batch = isAdded ? pass.batches.assign(mesh) : batchOf(mesh);
  const lists = [...pass.lists.values()].filter(({ order }) => order);
  // In a crowd, only flat meshes are compared with others, and only those that blend are sorted.
  if (!batch?.isDrawable || !lists.length || batch.isFlat || batch.blends(mesh)) return false;
  if (batch.isUnmergeable || batch.spec.material.pool || !lists.every(isOpaqueCrowd)) return false;
  return lists.every((list) => {
    const calls = list.order!.calls.filter((call) => call.batch === batch);
    const [call, another] = calls.filter(({ state }) => state === OPAQUE);
    if (!call || another || (!isAdded && call.meshes.length < 2)) return false;
    spliceCall(list, call, mesh, isAdded);
    return mesh.order > batch.firstMesh.order || keepsRank(pass, calls);
  });
}

/** Whether a list is of a crowd, and stays so with a mesh less. Meshes with tests of their own cut one into steps. */
function isOpaqueCrowd({ order }: DrawList): boolean {
  const opaque = order!.calls.reduce(
    (sum, { state, meshes }) => (state === OPAQUE ? sum + meshes.length : sum),
    0,
  );
  return opaque > MOST_COMPARED + 1 && !('early' in order!);
}

function spliceCall(
  { order, instances }: DrawList,
  call: DrawCall,
  mesh: MeshObject,
  isAdded: boolean,
): void {
  const step = isAdded ? 1 : -1;
  const at = call.first + (isAdded ? insert(call.meshes, mesh) : remove(call.meshes, mesh));
  // A culled list is in another order, but is filled again before it is drawn.
  const before = instances.uploaded;
  const after = instances.edit(before.length + step);
  after.set(before.subarray(0, at));
  after.set(before.subarray(isAdded ? at : at + 1), isAdded ? at + 1 : at);
  if (isAdded) after[at] = mesh.slot;
  instances.upload();
  call.shown += step;
  for (const other of order!.calls) if (other.first > call.first) other.first += step;
}

/** Gives a batch its new first mesh. Returns whether the batches, which go by their first meshes, are still in order. */
function keepsRank({ batches, frame }: MeshPass, [{ batch, meshes }, another]: DrawCall[]): boolean {
  batch.firstMesh = meshes[0];
  frame.context.noteDiagnostics();
  return (
    !another && batches.all.every((each, i, all) => !i || all[i - 1].firstMesh.order < each.firstMesh.order)
  );
}
