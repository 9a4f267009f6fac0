import { mat4, vec3 } from 'gl-matrix';
import { ShadowMaps } from '../../gpu/shadow-maps.js';
import type { InstanceList } from '../../gpu/vertex-array.js';
import type { Frame } from '../../kernel/frame/frame.js';
import { View } from '../../kernel/graph/view.js';
import { isAuthored } from '../material/index.js';
import { BatchVariants, OPAQUE, spaceOf, type DrawCall } from '../mesh/index.js';
import { DITHER_FILTER } from './glsl/dithered-shadow.js';
import type { Light } from './light.js';
import { casterSpheres, fitCamera, type ShadowCamera } from './shadow-camera.js';

/** Texels across a shadow map. A fitted map needs no more, and a finer one would give hard edges. */
const SIDE = 1024;

/** Triangles cast, unless they only add to or tint what is behind. A `solid` call repeats another call's meshes. */
function casts({ state, batch }: DrawCall): boolean {
  const { geometry, blend } = batch.spec;
  const isMainCall = state.depth !== 'ignore' && state.fragments !== 'solid';
  return isMainCall && geometry.isTriangles && (blend === 'normal' || blend === 'none');
}

/** Keeps the shadow maps of a layer's lights, and redraws a map only when its light or a caster has changed. */
export class Shadows {
  readonly maps: ShadowMaps;
  readonly cameras = new Map<Light, ShadowCamera>();
  readonly #lightView = new View();
  readonly #solid = new BatchVariants(false);
  readonly #dithered = new BatchVariants(false, DITHER_FILTER);
  readonly #drawnFor = new Map<Light, string>();

  constructor(
    private readonly frame: Frame,
    private readonly lights: readonly Light[],
  ) {
    const layers = lights.reduce((sum, light) => sum + light.shadowLayers, 0);
    this.maps = new ShadowMaps(frame.device, SIDE, layers);
  }

  update(calls: readonly DrawCall[], instances: InstanceList): void {
    const scene = this.#castersVersion(calls);
    const stale = this.lights.filter((light) => {
      const state = `${scene} ${String(light.position)} ${String(light.direction)} ${light.node.angle}`;
      return state !== this.#drawnFor.get(light) && this.#drawnFor.set(light, state);
    });
    if (!stale.length) return;

    const casting = calls.filter(casts);
    for (const variants of [this.#solid, this.#dithered]) {
      const batches = new Set(
        casting.flatMap((call) => (this.#variantsFor(call) === variants ? call.batch : [])),
      );
      variants.keepOnly((batch) => batches.has(batch));
    }
    const meshes = casting.map((call) => call.meshes);
    const casters = meshes.length === 1 ? meshes[0] : meshes.flat();
    const spheres = casterSpheres(casters);
    const { frame } = this;
    const sceneView = frame.view;
    const view = (frame.view = this.#lightView);

    for (const light of stale) {
      const camera = fitCamera(light, casters, spheres, this.maps.side);
      this.cameras.set(light, camera);
      view.isOrthographic = light.type === 'directional';
      vec3.copy(view.eye, light.position);
      mat4.copy(view.projection, camera.projection);
      camera.views.forEach((matrix, face) => {
        mat4.multiply(view.viewProjection, view.projection, mat4.copy(view.view, matrix));
        this.maps.begin(light.shadowLayer! + face);
        this.#drawCasters(calls, instances);
      });
    }
    frame.view = sceneView;
  }

  dispose(): void {
    this.maps.dispose();
    this.#solid.dispose();
    this.#dithered.dispose();
  }

  /** A fade, an author's shader or a texture's alpha can change a caster's shadow while the caster stands still. */
  #castersVersion(calls: readonly DrawCall[]): string {
    const { layer } = this.frame;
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

  #drawCasters(calls: readonly DrawCall[], instances: InstanceList): void {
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

  #variantsFor({ state }: DrawCall): BatchVariants {
    return state.blends ? this.#dithered : this.#solid;
  }
}
