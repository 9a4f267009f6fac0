import { CAST_SIDE, CAST_SIDES } from '../../glsl/cast-side.js';
import type { DepthMap } from '../../gpu/depth-map.js';
import type { InstanceList } from '../../gpu/vertex-array.js';
import type { Frame } from '../../kernel/frame/frame.js';
import { View } from '../../kernel/graph/view.js';
import { isAuthored } from '../material/index.js';
import { BatchVariants, OPAQUE, spaceOf, type DrawCall, type MeshObject } from '../mesh/index.js';
import { DITHER_FILTER } from './glsl/dithered-shadow.js';

/** Triangles cast, unless they only add to or tint what is behind. A `solid` call repeats another call's meshes. */
function couldCast({ state, batch }: DrawCall): boolean {
  const { geometry, blend } = batch.spec;
  const isMainCall = state.depth !== 'ignore' && state.fragments !== 'solid' && !state.castsNoShadow;
  return isMainCall && geometry.isTriangles && (blend === 'normal' || blend === 'none');
}

const casts = (call: DrawCall): boolean => !call.batch.spec.material.shadowRole && couldCast(call);

const cutsByNormal = ({ batch }: DrawCall): boolean => batch.program.own.has(CAST_SIDE);

/** Draws the meshes of a layer that cast shadows to a depth map, and tells when such a map is stale. */
export class Casters {
  readonly #solid = new BatchVariants(false);
  readonly #dithered = new BatchVariants(false, DITHER_FILTER);
  /** Only the lit program has a mesh's normals as they are seen, with its normal map. */
  readonly #litSolid = new BatchVariants(true);
  readonly #litDithered = new BatchVariants(true, DITHER_FILTER);
  readonly #all = [this.#solid, this.#dithered, this.#litSolid, this.#litDithered];

  constructor(private readonly frame: Frame) {}

  /** The meshes that cast or receive, which a map is fitted to. Frees what was held for any that no longer cast. */
  select(calls: readonly DrawCall[]): readonly MeshObject[] {
    const casting = calls.filter(casts);
    for (const variants of this.#all) {
      const batches = new Set(
        casting.flatMap((call) => (this.#variantsFor(call) === variants ? call.batch : [])),
      );
      variants.keepOnly((batch) => batches.has(batch));
    }
    const meshes = calls
      .filter((call) => call.batch.spec.material.shadowRole !== 'none' && couldCast(call))
      .map((call) => call.meshes);
    return meshes.length === 1 ? meshes[0] : meshes.flat();
  }

  /** A fade, an author's shader, a clip, a texture's alpha or the camera can change a caster's shadow while the caster stands still. */
  version(calls: readonly DrawCall[]): string {
    const { layer, view } = this.frame;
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
      const { material } = batch.spec;
      if (!(isAuthored(material) || material.modifiers.length || batch.program.usesAlpha)) continue;
      for (const { follows = [] } of batch.program.uniforms)
        for (const input of follows) version += input.version;
      for (const { source } of batch.program.textures) version += source?.version ?? 0;
    }
    return [layer.membersVersion, version, alphas, calls.some(cutsByNormal) && view.view].join();
  }

  /** Clears `map`, and draws the casters to it as `view` sees them. */
  draw(map: DepthMap, view: View, calls: readonly DrawCall[], instances: InstanceList): void {
    const { frame } = this;
    const sceneView = frame.view;
    // Only the projection is the map's, so that normals are in the same space as in the picture.
    const cameraSpace = Object.assign(new View(), sceneView, {
      viewProjection: view.viewProjection,
      isReflected: false,
    });
    map.begin();
    for (const call of calls) {
      const batch = casts(call) && this.#variantsFor(call).of(call.batch);
      if (!batch || !batch.isDrawable) continue;
      const { geometry, side } = batch.spec;
      const castSide = batch.program.own.get(CAST_SIDE);
      frame.view = castSide ? cameraSpace : view;
      batch.bind(OPAQUE);
      castSide?.set([CAST_SIDES[side]]);
      // A light inside a closed shape sees only back faces, so culling them lets the light out.
      batch.draw(geometry.isClosed ? side : 'both', instances, call.first, call.meshes.length);
      castSide?.set([0]);
    }
    frame.view = sceneView;
  }

  dispose(): void {
    for (const variants of this.#all) variants.dispose();
  }

  #variantsFor(call: DrawCall): BatchVariants {
    const { state } = call;
    if (cutsByNormal(call)) return state.blends ? this.#litDithered : this.#litSolid;
    return state.blends ? this.#dithered : this.#solid;
  }
}
