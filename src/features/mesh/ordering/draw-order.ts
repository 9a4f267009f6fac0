import type { View } from '../../../kernel/graph/view.js';
import { registry } from '../../../kernel/registry.js';
import { getOrAdd } from '../../../support/collections.js';
import { batchOf, type Batch } from '../batching/batch.js';
import type { MeshObject } from '../mesh-node.js';
import type { Space } from '../space/space.js';
import { BACKDROP, blendedState, drawCallsOf, OPAQUE, sortedBy, type DrawCall } from './draw-calls.js';

/** Up to this many meshes are compared pairwise. More are a "crowd", which gets cheaper heuristics. */
export const MOST_COMPARED = 250;

/** The draw calls of the blended meshes. Both `peeled` and `sorted` go back to front. */
export interface BlendedOrder {
  /** The meshes' opaque fragments, to draw with the opaque meshes. */
  solids: DrawCall[];
  /** Meshes that need depth peeling, which orders them per pixel. */
  peeled: DrawCall[];
  /** Meshes that are ordered by sorting them whole. */
  sorted: DrawCall[];
  /** The depth complexity of the peeled meshes: how many surfaces can lie over one pixel. */
  layers: number;
}

export interface DrawOrder {
  /** Drawn first, one after another. */
  direct: DrawCall[];
  /** Drawn over `direct`, back to front. */
  blended?: BlendedOrder;
  /** The draw calls of `direct` and `blended` together. */
  calls: DrawCall[];
  /** Whether any mesh that the order depends on has moved since it was found. */
  isUpsetByMoves?(): boolean;
  /** Whether moving the camera can change the order. */
  followsCamera?: boolean;
}

/** A layer's meshes, or a run of them. */
export type MeshList = Pick<Space, 'meshes' | 'layer'>;

/** Orders the meshes of a layer in which order can matter. */
export type Ordering = (
  meshes: readonly MeshObject[],
  batches: readonly Batch[],
  view: View,
  hasCamera: boolean,
) => Omit<DrawOrder, 'calls'>;

/** The chunk for coplanar meshes brings one, and that for transparency replaces it. */
const ORDERINGS = registry<Ordering>('orderings');

const isPlaced = (batch: Batch | undefined): boolean =>
  !!batch?.isDrawable && batch.spec.geometry.shape !== 'screen';

/** Whether to look for coplanar meshes, which tie in depth. In a crowd, only flat ones are compared. */
export const mayTie = ({ meshes }: MeshList, batches: readonly Batch[]): boolean =>
  meshes.length > MOST_COMPARED
    ? batches.some((batch) => isPlaced(batch) && batch.isFlat)
    : meshes.length > 1;

/** Whether the order of blending can matter. It cannot for one flat mesh that comes after all the others. */
export function needsSorting(meshes: readonly MeshObject[]): boolean {
  const first = meshes.find((mesh) => batchOf(mesh)?.blends(mesh) && isPlaced(batchOf(mesh)));
  if (!first) return false;
  const { spec, refracts, staysFlat } = batchOf(first);
  const isLast = first === meshes.findLast((mesh) => isPlaced(batchOf(mesh)));
  // Custom meshes are drawn after the opaque ones, and before those that are sorted.
  const hasCustom = (first.layer!.space as Space).meshes.some(({ node }) => node.file?.custom);
  return !isLast || hasCustom || refracts || !!spec.geometry.thin || !staysFlat;
}

/** Backdrops (screen shapes), then opaque meshes, then blended ones. */
export function orderDraws(space: MeshList, view: View): DrawOrder {
  const backdrops: MeshObject[] = [];
  const placed: MeshObject[] = [];
  const ranks = new Map<Batch, number>();
  let batch: Batch | undefined;
  let list: MeshObject[] | undefined;
  let blends = false;
  for (const mesh of space.meshes) {
    if (mesh.batch !== batch) {
      list = isPlaced((batch = batchOf(mesh))) ? placed : batch?.isDrawable ? backdrops : undefined;
      if (list === placed) getOrAdd(ranks, batch, () => ranks.size);
    }
    list?.push(mesh);
    blends ||= list === placed && batch!.blends(mesh);
  }

  const batches = [...ranks.keys()];
  const isSimple = !blends && !mayTie(space, batches);
  // Until the coplanar chunk has loaded, use document order, which is right for meshes that face the camera.
  const order = (!isSimple && ORDERINGS.get('meshes')?.(placed, batches, view, !!space.layer.camera)) || {
    direct: isSimple
      ? drawCallsOf(
          ranks.size > 1 ? sortedBy(placed, (mesh) => ranks.get(batchOf(mesh))!) : placed,
          () => OPAQUE,
        )
      : drawCallsOf(placed, (mesh) => (batchOf(mesh).blends(mesh) ? blendedState(mesh, false) : OPAQUE)),
    blended: undefined,
  };
  const direct = [...drawCallsOf(backdrops, () => BACKDROP), ...order.direct];
  return { ...order, direct, calls: direct.concat(order.blended?.peeled ?? [], order.blended?.sorted ?? []) };
}
