import type { Target } from '../../../../gpu/targets.js';
import type { InstanceList } from '../../../../gpu/vertex-array.js';
import type { Pass } from '../../../../kernel/frame/pass.js';
import type { Batch } from '../../batching/batch.js';
import type { DrawCall } from '../draw-calls.js';
import { blendsOnce, drawsBackFirst } from './blended-order.js';

/** Restricts drawing to the fragments in one depth slice. */
export interface Slice {
  /** The batch to draw in place of a draw call's own, or none to skip the call. */
  batchFor(batch: Batch): Batch | undefined;
  /** Called once the batch from `batchFor` is bound. */
  select(batch: Batch, call: DrawCall, isPeeled: boolean): void;
}

/** Draws blended meshes over what is in the framebuffer. Returns the number of draw calls. */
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
  // A peeled fragment is at the back of its slice, so the slice's sorted fragments are in front of it.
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
