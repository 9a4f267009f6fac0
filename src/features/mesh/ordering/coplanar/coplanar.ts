// Ordering coplanar meshes is a separate chunk. A scene does not wait for it before its first frame.

import type { View } from '../../../../kernel/graph/view.js';
import { batchOf, type Batch, type DrawState } from '../../batching/batch.js';
import type { MeshObject } from '../../mesh-node.js';
import { Frustum } from '../culling.js';
import { blendedState, drawCallsOf, OPAQUE, sortedBy } from '../draw-calls.js';
import { needsSorting, type BlendedOrder, type DrawOrder } from '../draw-order.js';
import { watchMoves } from './move-watch.js';
import { CoplanarMeshes } from './ties.js';

/** Precedes a draw of the same meshes with `depth: 'tolerant'`, which writes no depth. */
export const DEPTH_PREPASS: DrawState = { depth: 'only', blends: false, fragments: 'solid' };

export const TIED: DrawState = { depth: 'tolerant', blends: false, fragments: 'all' };

/** Opaque meshes, then blended ones. At equal depth, the mesh that is later in the document shows. */
export function orderWithTies(
  meshes: readonly MeshObject[],
  batches: readonly Batch[],
  view: View,
  hasCamera: boolean,
  orderBlended?: (meshes: MeshObject[], coplanar: CoplanarMeshes, view: View) => BlendedOrder,
): Omit<DrawOrder, 'calls'> {
  const coplanar = new CoplanarMeshes(meshes, batches, view, hasCamera);
  const opaque: MeshObject[] = [];
  const translucent: MeshObject[] = [];
  for (const mesh of meshes)
    (batchOf(mesh).blends(mesh) || coplanar.of(mesh).liesOnBlended ? translucent : opaque).push(mesh);

  // Coplanar meshes would z-fight. So a depth prepass writes all their depths, and then each mesh is drawn wherever it
  // is within rounding error of the nearest depth.
  const isTolerant = (mesh: MeshObject): boolean => coplanar.of(mesh).needsTolerance;
  const inTurn = sortedBy(opaque, (mesh) => 2 * coplanar.of(mesh).turn + +isTolerant(mesh));
  const opaqueCalls = drawCallsOf(inTurn, (mesh) => (isTolerant(mesh) ? TIED : OPAQUE));
  const tied = opaqueCalls.flatMap((call) => (call.state === TIED ? call.meshes : []));
  const tiedByBatch = sortedBy(tied, (mesh) => coplanar.usualTurn(mesh));
  const blended = needsSorting(translucent) ? orderBlended?.(translucent, coplanar, view) : undefined;
  return {
    direct: [
      ...drawCallsOf(tiedByBatch, () => DEPTH_PREPASS),
      ...opaqueCalls,
      ...(blended?.solids ?? [
        // A tolerant draw writes no depth, but an effect may read the depth of the opaque fragments.
        ...drawCallsOf(
          translucent.filter((mesh) => isTolerant(mesh) && !batchOf(mesh).isTranslucent(mesh)),
          () => DEPTH_PREPASS,
        ),
        ...drawCallsOf(translucent, (mesh) => blendedState(mesh, isTolerant(mesh))),
      ]),
    ],
    blended,
    isUpsetByMoves: watchMoves(
      blended ? coplanar.compared.concat(translucent) : coplanar.compared,
      meshes.length,
    ),
    followsCamera: !!blended || coplanar.followsCamera,
  };
}

export default { orderings: { meshes: orderWithTies }, frustums: { meshes: Frustum } };
