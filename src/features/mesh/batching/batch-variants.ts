import type { FragmentFilter } from '../../../glsl/program-types.js';
import { getOrAdd } from '../../../support/collections.js';
import { Batch } from './batch.js';

/** For each batch, one that draws the same meshes for another purpose: without lighting, or only some fragments. */
export class BatchVariants {
  readonly #variants = new Map<Batch, Batch>();

  constructor(
    private readonly keepsLighting: boolean,
    private readonly filter?: FragmentFilter,
  ) {}

  /** A batch's variant, compiled on first use. A variant that the GPU refuses is not drawable. */
  of(batch: Batch): Batch {
    const { filter, keepsLighting } = this;
    if (!filter && !batch.program.isLit) return batch;
    const { host, spec, program } = batch;
    const shading = keepsLighting ? spec.shading : 'unlit';
    const variant = getOrAdd(this.#variants, batch, () => {
      // The program may have fallen back on its last good code.
      const { code } = program.material;
      return new Batch(host, { ...spec, material: { ...spec.material, code }, shading, filter });
    });
    if (!variant.program.isFinished) variant.program.finish();
    variant.wire();
    return variant;
  }

  /** Frees the variants of the batches that are not wanted any more. */
  keepOnly(isWanted: (batch: Batch) => boolean): void {
    for (const [batch, variant] of this.#variants)
      if (!isWanted(batch) && this.#variants.delete(batch)) variant.dispose();
  }

  dispose(): void {
    this.keepOnly(() => false);
  }
}
