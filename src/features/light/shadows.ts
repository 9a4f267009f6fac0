import { mat4, vec3 } from 'gl-matrix';
import { DepthMap } from '../../gpu/depth-map.js';
import { ScreenProgram } from '../../gpu/screen-program.js';
import { ShadowMaps } from '../../gpu/shadow-maps.js';
import type { InstanceList } from '../../gpu/vertex-array.js';
import type { Frame } from '../../kernel/frame/frame.js';
import { View } from '../../kernel/graph/view.js';
import type { DrawCall } from '../mesh/index.js';
import { Casters } from './casters.js';
import { DEPTH_SIDE, FIRST_LEVEL, LEVELS, NEXT_LEVEL, SHADOW_MAPS } from './glsl/shadow-pyramid.js';
import type { Light } from './light.js';
import { casterSpheres, fitCamera, type ShadowCamera } from './shadow-camera.js';

/** Keeps the shadow maps of a layer's lights, and redraws a map only when its light or a caster has changed. */
export class Shadows {
  readonly maps: ShadowMaps;
  readonly cameras = new Map<Light, ShadowCamera>();
  readonly #lightView = new View();
  readonly #casters: Casters;
  readonly #depths: DepthMap;
  readonly #reducers: ScreenProgram[];
  readonly #drawnFor = new Map<Light, string>();

  constructor(
    private readonly frame: Frame,
    private readonly lights: readonly Light[],
  ) {
    this.#casters = new Casters(frame);
    const layers = lights.reduce((sum, light) => sum + light.shadowLayers, 0);
    const { device } = frame;
    this.maps = new ShadowMaps(device, DEPTH_SIDE / 2, LEVELS, layers);
    this.#depths = new DepthMap(device, DEPTH_SIDE);
    this.#reducers = [FIRST_LEVEL, NEXT_LEVEL].map(
      (glsl) => new ScreenProgram(device, glsl, ['clamp', 'clamp'], 'nearest', 'uvec4'),
    );
  }

  update(calls: readonly DrawCall[], instances: InstanceList): void {
    // Every mesh can shadow a floor that is not a mesh.
    const hasGround = this.frame.layer.members.some(({ node }) => 'catchesShadows' in node);
    const scene = `${this.#casters.version(calls)} ${hasGround}`;
    const stale = this.lights.filter((light) => {
      const { type, position, direction, node } = light;
      const state = [scene, position, direction, type === 'point' ? node.softness : node.angle].join();
      return state !== this.#drawnFor.get(light) && this.#drawnFor.set(light, state);
    });
    if (!stale.length) return;

    const casters = this.#casters.select(calls);
    const spheres = casterSpheres(casters);
    const view = this.#lightView;

    for (const light of stale) {
      const camera = fitCamera(light, casters, spheres, hasGround);
      this.cameras.set(light, camera);
      view.isOrthographic = light.type === 'directional';
      vec3.copy(view.eye, light.position);
      mat4.copy(view.projection, camera.projection);
      camera.views.forEach((matrix, face) => {
        mat4.multiply(view.viewProjection, view.projection, mat4.copy(view.view, matrix));
        this.#casters.draw(this.#depths, view, calls, instances);
        this.#buildPyramid(light.shadowLayer! + face);
      });
    }
  }

  dispose(): void {
    for (const held of [this.maps, this.#depths, this.#casters, ...this.#reducers]) held.dispose();
  }

  #buildPyramid(layer: number): void {
    const values = { [SHADOW_MAPS]: this.maps, layer };
    this.maps.fill(layer, (level) => this.#reducers[Math.min(level, 1)].draw(this.#depths, values));
    this.frame.drawCalls += LEVELS;
  }
}
