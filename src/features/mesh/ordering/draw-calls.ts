import type { InstanceList } from '../../../gpu/vertex-array.js';
import { getOrAdd } from '../../../support/collections.js';
import { batchOf, type Batch, type DrawState } from '../batching/batch.js';
import type { MeshObject } from '../mesh-node.js';

/** Meshes of one batch that are drawn together, by instancing. */
export interface DrawCall {
  batch: Batch;
  meshes: MeshObject[];
  state: DrawState;
  /** Where its slots start in the pass's instance list, and how many of them survive culling. */
  first: number;
  shown: number;
}

export const OPAQUE: DrawState = { depth: 'write', blends: false, fragments: 'all' };
export const BACKDROP: DrawState = { depth: 'ignore', blends: true, fragments: 'all' };
export const TIED_BLENDED: DrawState = { ...BACKDROP, depth: 'tolerant' };
const TRANSLUCENT: DrawState = { ...BACKDROP, depth: 'test' };
const SOLID_IN_PLACES: DrawState = { ...BACKDROP, depth: 'write' };

/** The state for drawing a blended mesh in one go, after whatever is behind it. */
export const blendedState = (mesh: MeshObject, isTolerant: boolean): DrawState =>
  isTolerant ? TIED_BLENDED : batchOf(mesh).isTranslucent(mesh) ? TRANSLUCENT : SOLID_IN_PLACES;

/** A stable bucket sort, by a small integer key. */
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

/** The fewest draw calls that keep the order of the meshes. */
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

/** Issues the draw calls that have meshes in view. */
export function submit(calls: readonly DrawCall[], instances: InstanceList): void {
  let before: Batch | undefined;

  for (let i = 0; i < calls.length; i++) {
    const { batch, state, first, shown } = calls[i];
    if (!shown) continue;
    batch.bind(state, before);
    batch.draw(batch.spec.side, instances, first, shown);
    before = batch;
  }
}
