import { stencilOf } from '../../../../gpu/stencil.js';
import type { InstanceList } from '../../../../gpu/vertex-array.js';
import type { Frame } from '../../../../kernel/frame/frame.js';
import type { Batch } from '../../batching/batch.js';
import type { DrawCall } from '../draw-calls.js';
import { drawListOf } from '../draw-list.js';
import { blendsOnce, drawsBackFirst } from './blended-order.js';

/** Restricts drawing to the fragments in one depth slice. */
export interface Slice {
  /** Shared by a slice's passes. A second copy would hold the slice's own glass, for its triangles' edges to refract. */
  readonly backdrop: { isCaptured: boolean };
  /** The batch to draw in place of a draw call's own, or none to skip the call. */
  batchFor(batch: Batch): Batch | undefined;
  /** Called once the batch from `batchFor` is bound. */
  select(batch: Batch, call: DrawCall, isPeeled: boolean): void;
}

/** Draws blended meshes over what is in the framebuffer.  */
export function paintBlended(
  frame: Frame,
  peeled: readonly DrawCall[],
  sorted: readonly DrawCall[],
  instances: InstanceList,

  slice?: Slice,
): void {
  // Only a layer with steps can have meshes that use the stencil.
  const sharesStencil = 'early' in drawListOf(frame)!.order!;
  let before: Batch | undefined;
  const backdrop = slice?.backdrop ?? { isCaptured: false };
  // A peeled fragment is at the back of its slice, so the slice's sorted fragments are in front of it.
  for (const calls of [peeled, sorted]) {
    for (const call of calls) {
      const { batch: own, state, meshes, first, shown } = call;
      const batch = slice ? slice.batchFor(own) : own;
      if (!shown || !batch) continue;
      if (own.refracts && !backdrop.isCaptured) own.spec.material.pbr!.captureBackdrop!(frame);
      backdrop.isCaptured ||= own.refracts;
      batch.bind(state, before);
      slice?.select(batch, call, calls === peeled);
      const isTwoPass = calls === sorted && drawsBackFirst(own);
      if (isTwoPass) batch.draw('back', instances, first, shown);
      const draw = (): void => batch.draw(isTwoPass ? 'front' : own.spec.side, instances, first, shown);
      if (blendsOnce(meshes[0])) stencilOf(frame.device).oncePerPixel(sharesStencil, draw);
      else draw();
      before = batch;
    }
  }
}
