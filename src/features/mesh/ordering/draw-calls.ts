import type { InstanceList } from '../../../gpu/vertex-array.js';
import { getOrAdd } from '../../../support/collections.js';
import { batchOf, type Batch, type DrawState } from '../batching/batch.js';
import type { MeshObject } from '../mesh-node.js';

/** Meshes of one batch that one call draws. */
export interface DrawCall {
  batch: Batch;
  meshes: MeshObject[];
  state: DrawState;
  /** Where its records start in the pass's list, and how many of them are in view. */
  first: number;
  shown: number;
}

export const OPAQUE: DrawState = { depth: 'write', blends: false, fragments: 'all' };
export const BACKDROP: DrawState = { depth: 'ignore', blends: true, fragments: 'all' };
/** Goes before a tolerant draw of the same meshes, which writes no depth. */
export const DEPTH_PREPASS: DrawState = { depth: 'only', blends: false, fragments: 'solid' };

export const TIED: DrawState = { depth: 'tolerant', blends: false, fragments: 'all' };
export const TIED_BLENDED: DrawState = { ...TIED, blends: true };
const TRANSLUCENT: DrawState = { ...TIED_BLENDED, depth: 'test' };
const SOLID_IN_PLACES: DrawState = { ...TIED_BLENDED, depth: 'write' };

/** How to draw all of a blended mesh at once, when what is behind it has been drawn. */
export const blendedState = (mesh: MeshObject, isTolerant: boolean): DrawState =>
  isTolerant ? TIED_BLENDED : batchOf(mesh).isTranslucent(mesh) ? TRANSLUCENT : SOLID_IN_PLACES;

/** Sorts by a small whole number, and keeps the order of equals. */
export function sortedBy(meshes: readonly MeshObject[], keyOf: (mesh: MeshObject) => number): MeshObject[] {
  const groups = new Map<number, MeshObject[]>();
  let [lastKey, group] = [-1, [] as MeshObject[]];
  for (const mesh of meshes) {
    const key = keyOf(mesh);
    if (key !== lastKey) group = getOrAdd(groups, (lastKey = key), () => []);
    group.push(mesh);
  }
  return groups.size === 1 ? group : [...groups].sort(([a], [b]) => a - b).flatMap(([, equals]) => equals);
}

/** The fewest runs that keep the order of the meshes. */
export function drawCallsOf(
  meshes: readonly MeshObject[],
  stateOf: (mesh: MeshObject) => DrawState,
  needsOwnCall?: (mesh: MeshObject) => boolean,
): DrawCall[] {
  const calls: DrawCall[] = [];
  let open: DrawCall | undefined;
  for (const mesh of meshes) {
    const batch = batchOf(mesh);
    const state = stateOf(mesh);
    if (open?.batch === batch && open.state === state) {
      open.meshes.push(mesh);
      continue;
    }
    calls.push((open = { batch, meshes: [mesh], state, first: 0, shown: 0 }));
    if (batch.isUnmergeable || needsOwnCall?.(mesh)) open = undefined;
  }
  return calls;
}

/** Draws what is in view of each run. Returns the number of calls. */
export function submit(calls: readonly DrawCall[], instances: InstanceList): number {
  let before: Batch | undefined;
  let callCount = 0;
  for (let i = 0; i < calls.length; i++) {
    const { batch, state, first, shown } = calls[i];
    if (!shown) continue;
    batch.bind(state, before);
    batch.draw(batch.spec.side, instances, first, shown);
    before = batch;
    callCount++;
  }
  return callCount;
}
