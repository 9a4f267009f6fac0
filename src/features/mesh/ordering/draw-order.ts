import type { Layer } from '../../../kernel/graph/layer.js';
import { Chunk } from '../../../support/chunk.js';
import { getOrAdd } from '../../../support/collections.js';
import type { View } from '../../camera/view.js';
import { batchOf, type Batch } from '../batching/batch.js';
import type { MeshObject } from '../mesh-node.js';
import { BACKDROP, blendedState, drawCallsOf, OPAQUE, sortedBy, type DrawCall } from './draw-calls.js';
import type { BlendedOrder } from './transparency/blended-order.js';

export const COPLANAR = new Chunk('coplanar meshes', () => import('./coplanar/index.js'));
export const TRANSPARENCY = new Chunk('transparency', () => import('./transparency/index.js'), COPLANAR);

/** Up to this many meshes are compared pairwise. More are a "crowd", which gets cheaper heuristics. */
export const MOST_COMPARED = 250;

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

const isPlaced = (batch: Batch | undefined): boolean => !!batch?.isDrawable && !batch.options.isScreen;

/** Whether to look for coplanar meshes, which tie in depth. In a crowd, only flat ones are compared. */
export const mayTie = ({ meshes }: Layer, batches: readonly Batch[]): boolean =>
  meshes.length > MOST_COMPARED
    ? batches.some((batch) => isPlaced(batch) && batch.isFlat)
    : meshes.length > 1;

/** Whether the order of blending can matter. It cannot for one flat mesh that comes after all the others. */
export function needsSorting(meshes: readonly MeshObject[]): boolean {
  const first = meshes.find((mesh) => batchOf(mesh)?.blends(mesh) && isPlaced(batchOf(mesh)));
  if (!first) return false;
  const { spec, refracts, staysFlat } = batchOf(first);
  const isLast = first === meshes.findLast((mesh) => isPlaced(batchOf(mesh)));
  return !isLast || refracts || !!spec.geometry.thin || !staysFlat;
}

/** Backdrops (screen shapes), then opaque meshes, then blended ones. */
export function orderDraws(layer: Layer, view: View): DrawOrder {
  const backdrops: MeshObject[] = [];
  const placed: MeshObject[] = [];
  const ranks = new Map<Batch, number>();
  let batch: Batch | undefined;
  let list: MeshObject[] | undefined;
  let blends = false;
  for (const mesh of layer.meshes) {
    if (mesh.batch !== batch) {
      list = isPlaced((batch = batchOf(mesh))) ? placed : batch?.isDrawable ? backdrops : undefined;
      if (list === placed) getOrAdd(ranks, batch, () => ranks.size);
    }
    list?.push(mesh);
    blends ||= list === placed && batch!.blends(mesh);
  }

  const batches = [...ranks.keys()];
  const isSimple = !blends && !mayTie(layer, batches);
  // Until the coplanar chunk has loaded, use document order, which is right for meshes that face the camera.
  const order = (!isSimple && COPLANAR.module?.orderWithTies(placed, batches, view, !!layer.camera)) || {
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
