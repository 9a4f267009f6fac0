import type { Target } from '../../gpu/targets.js';
import type { RecordList } from '../../gpu/vertex-array.js';
import type { Batch } from '../batch.js';
import type { Run } from '../draw-runs.js';
import type { Pass } from '../pass.js';
import { blendsOnce, drawsBackFirst } from './blended-order.js';

/** Narrows a drawing to the fragments in one slice of depth. */
export interface Slice {
  /** The batch to draw in place of a run's own, if any. */
  batchFor(batch: Batch): Batch | undefined;
  /** Called once that batch is bound. */
  select(batch: Batch, run: Run, isPeeled: boolean): void;
}

/** Draws blended runs over the picture so far. Returns the number of draw calls. */
export function paintBlended(
  pass: Pass,
  peeled: readonly Run[],
  sorted: readonly Run[],
  records: RecordList,
  target: Target | undefined,
  slice?: Slice,
): number {
  const { state: glState } = pass.device;
  let calls = 0;
  let before: Batch | undefined;
  let hasBackdrop = false;
  // A peeled fragment is at the back of its slice, so the sorted ones there are in front of it.
  for (const runs of [peeled, sorted]) {
    for (const run of runs) {
      const { batch: own, state, meshes, first, shown } = run;
      const batch = slice ? slice.batchFor(own) : own;
      if (!shown || !batch) continue;
      if (own.refracts && !hasBackdrop) own.spec.material.finish!.captureBackdrop!(pass, target);
      hasBackdrop ||= own.refracts;
      batch.bind(state, before);
      slice?.select(batch, run, runs === peeled);
      glState.setOncePerPixel(blendsOnce(meshes[0]));
      const isTwoPass = runs === sorted && drawsBackFirst(own);
      if (isTwoPass) batch.draw('back', records, first, shown);
      batch.draw(isTwoPass ? 'front' : own.spec.side, records, first, shown);
      calls += isTwoPass ? 2 : 1;
      before = batch;
    }
  }
  glState.setOncePerPixel(false);
  return calls;
}
