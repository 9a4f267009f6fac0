import type { Target } from '../../../../gpu/targets.js';
import type { InstanceList } from '../../../../gpu/vertex-array.js';
import type { Pass } from '../../../../kernel/frame/pass.js';
import type { Batch } from '../../batching/batch.js';
import type { DrawCall } from '../draw-calls.js';
import { blendsOnce, drawsBackFirst } from './blended-order.js';

/** Narrows a drawing to the fragments in one slice of depth. */
export interface Slice {
  /** The batch to draw in place of a run's own, if any. */
  batchFor(batch: Batch): Batch | undefined;
  /** Called once that batch is bound. */
  select(batch: Batch, call: DrawCall, isPeeled: boolean): void;
}

/** Draws blended runs over the picture so far. Returns the number of draw calls. */
export function paintBlended(
  pass: Pass,
  peeled: readonly DrawCall[],
  sorted: readonly DrawCall[],
  instances: InstanceList,
  target: Target | undefined,
  slice?: Slice,
): number {
  const { state: glState } = pass.device;
  let callCount = 0;
  let before: Batch | undefined;
  let hasBackdrop = false;
  // A peeled fragment is at the back of its slice, so the sorted ones there are in front of it.
  for (const calls of [peeled, sorted]) {
    for (const call of calls) {
      const { batch: own, state, meshes, first, shown } = call;
      const batch = slice ? slice.batchFor(own) : own;
      if (!shown || !batch) continue;
      if (own.refracts && !hasBackdrop) own.spec.material.pbr!.captureBackdrop!(pass, target);
      hasBackdrop ||= own.refracts;
      batch.bind(state, before);
      slice?.select(batch, call, calls === peeled);
      glState.setOncePerPixel(blendsOnce(meshes[0]));
      const isTwoPass = calls === sorted && drawsBackFirst(own);
      if (isTwoPass) batch.draw('back', instances, first, shown);
      batch.draw(isTwoPass ? 'front' : own.spec.side, instances, first, shown);
      callCount += isTwoPass ? 2 : 1;
      before = batch;
    }
  }
  glState.setOncePerPixel(false);
  return callCount;
}
