import type { InstanceList } from '../../gpu/vertex-array.js';
import type { Layer } from '../../kernel/graph/layer.js';
import { isAuthored } from '../material/index.js';
import { BatchVariants, OPAQUE, spaceOf, type DrawCall, type MeshObject } from '../mesh/index.js';
import { DITHER_FILTER } from './glsl/dithered-shadow.js';

/** Triangles cast, unless they only add to or tint what is behind. A `solid` call repeats another call's meshes. */
function casts({ state, batch }: DrawCall): boolean {
  const { geometry, blend } = batch.spec;
  const isMainCall = state.depth !== 'ignore' && state.fragments !== 'solid';
  return isMainCall && geometry.isTriangles && (blend === 'normal' || blend === 'none');
}

/** Draws the meshes of a layer that cast shadows to a depth map, and tells when such a map is stale. */
export class Casters {
  readonly #solid = new BatchVariants(false);
  readonly #dithered = new BatchVariants(false, DITHER_FILTER);

  constructor(private readonly layer: Layer) {}

  /** The meshes that cast. Frees what was held for any that no longer do. */
  select(calls: readonly DrawCall[]): readonly MeshObject[] {
    const casting = calls.filter(casts);
    for (const variants of [this.#solid, this.#dithered]) {
      const batches = new Set(
        casting.flatMap((call) => (this.#variantsFor(call) === variants ? call.batch : [])),
      );
      variants.keepOnly((batch) => batches.has(batch));
    }
    const meshes = casting.map((call) => call.meshes);
    return meshes.length === 1 ? meshes[0] : meshes.flat();
  }

  /** A fade, an author's shader or a texture's alpha can change a caster's shadow while the caster stands still. */
  version(calls: readonly DrawCall[]): string {
    const { layer } = this;
    let version = spaceOf(layer).version;
    let alphas = 0;
    for (const call of calls) {
      const { batch } = call;
      if (!casts(call)) continue;
      // Integers sum alike in any order, and the weight hashed from the slot tells two swapped opacities from none.
      if (call.state.blends)
        for (const { node, slot } of call.meshes)
          alphas +=
            Math.round(255 * node.color[3] * node.opacity) * (Math.imul(slot ** 2, 0x9e3779b1) >>> 12);
      if (!(isAuthored(batch.spec.material) || batch.program.usesAlpha)) continue;
      for (const { follows = [] } of batch.program.uniforms)
        for (const input of follows) version += input.version;
      for (const { source } of batch.program.textures) version += source?.version ?? 0;
    }
    return `${layer.membersVersion} ${version} ${alphas}`;
  }

  draw(calls: readonly DrawCall[], instances: InstanceList): void {
    for (const call of calls) {
      const batch = casts(call) && this.#variantsFor(call).of(call.batch);
      if (batch && batch.isDrawable) {
        batch.bind(OPAQUE);
        // A light inside a closed shape sees only back faces, so culling them lets the light out.
        batch.draw(
          batch.spec.geometry.isClosed ? batch.spec.side : 'both',
          instances,
          call.first,
          call.meshes.length,
        );
      }
    }
  }

  dispose(): void {
    this.#solid.dispose();
    this.#dithered.dispose();
  }

  #variantsFor({ state }: DrawCall): BatchVariants {
    return state.blends ? this.#dithered : this.#solid;
  }
}
