import { mat4, vec3 } from 'gl-matrix';
import { ShadowMaps } from '../../gpu/shadow-maps.js';
import type { InstanceList } from '../../gpu/vertex-array.js';
import type { Frame } from '../../kernel/frame/frame.js';
import { View } from '../../kernel/graph/view.js';
import type { DrawCall } from '../mesh/index.js';
import { Casters } from './casters.js';
import type { Light } from './light.js';
import { casterSpheres, fitCamera, type ShadowCamera } from './shadow-camera.js';

/** Texels across a shadow map. A fitted map needs no more, and a finer one would give hard edges. */
const SIDE = 1024;

/** Keeps the shadow maps of a layer's lights, and redraws a map only when its light or a caster has changed. */
export class Shadows {
  readonly maps: ShadowMaps;
  readonly cameras = new Map<Light, ShadowCamera>();
  readonly #lightView = new View();
  readonly #casters: Casters;
  readonly #drawnFor = new Map<Light, string>();

  constructor(
    private readonly frame: Frame,
    private readonly lights: readonly Light[],
  ) {
    this.#casters = new Casters(frame.layer);
    const layers = lights.reduce((sum, light) => sum + light.shadowLayers, 0);
    this.maps = new ShadowMaps(frame.device, SIDE, layers);
  }

  update(calls: readonly DrawCall[], instances: InstanceList): void {
    // Every mesh can shadow a floor that is not a mesh.
    const hasGround = this.frame.layer.members.some(({ node }) => 'catchesShadows' in node);
    const scene = `${this.#casters.version(calls)} ${hasGround}`;
    const stale = this.lights.filter((light) => {
      const state = `${scene} ${String(light.position)} ${String(light.direction)} ${light.node.angle}`;
      return state !== this.#drawnFor.get(light) && this.#drawnFor.set(light, state);
    });
    if (!stale.length) return;

    const casters = this.#casters.select(calls);
    const spheres = casterSpheres(casters);
    const { frame } = this;
    const sceneView = frame.view;
    const view = (frame.view = this.#lightView);

    for (const light of stale) {
      const camera = fitCamera(light, casters, spheres, this.maps.side, hasGround);
      this.cameras.set(light, camera);
      view.isOrthographic = light.type === 'directional';
      vec3.copy(view.eye, light.position);
      mat4.copy(view.projection, camera.projection);
      camera.views.forEach((matrix, face) => {
        mat4.multiply(view.viewProjection, view.projection, mat4.copy(view.view, matrix));
        this.maps.begin(light.shadowLayer! + face);
        this.#casters.draw(calls, instances);
      });
    }
    frame.view = sceneView;
  }

  dispose(): void {
    this.maps.dispose();
    this.#casters.dispose();
  }
}
