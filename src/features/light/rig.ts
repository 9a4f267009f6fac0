import { mat4, vec3 } from 'gl-matrix';
import { Holdings } from '../../gpu/cache.js';
import { environmentMap, PANORAMA_WRAP } from '../../gpu/environment-map.js';
import type { Picture } from '../../gpu/picture.js';
import { ScreenProgram } from '../../gpu/screen-program.js';
import { fittedTo } from '../../gpu/shrink-radiance.js';
import { PictureTexture, Sampler, type Texture } from '../../gpu/textures.js';
import type { Frame } from '../../kernel/frame/frame.js';
import type { RenderObject } from '../../kernel/graph/render-object.js';
import { DEGREE } from '../../support/numbers.js';
import type { Filter, Wrap } from '../../values/sampling.js';
import { toLinear } from '../../values/srgb.js';
import type { LightInputs } from '../material/index.js';
import type { DrawList } from '../mesh/index.js';
import { brdfLut } from './brdf-lut.js';
import {
  BRDF_LUT,
  LIGHT_DATA,
  lightsGlsl,
  panoramaSampler,
  SHADOW_MATRICES,
  VECTORS_PER_LIGHT,
} from './glsl/lights.js';
import { SHADOW_MAPS } from './glsl/shadow-pyramid.js';
import { skyboxGlsl } from './glsl/skybox.js';
import { EXPOSURE, gradingGlsl } from './glsl/tone-curves.js';
import { gradingOf } from './grading.js';
import { lightsOf } from './light-limits.js';
import type { LightNode } from './light-node.js';
import type { Light } from './light.js';
import { panoramaTurn } from './panorama-turn.js';
import { Shadows } from './shadows.js';

const DEFAULT_FOV = 45;

const scratch = vec3.create();
const toWorld = mat4.create();

function radianceOf({ node, share, stretch }: Light, out: vec3): vec3 {
  const intensity = node.intensity * share * stretch ** 2;
  for (let channel = 0; channel < 3; channel++) out[channel] = toLinear(node.color[channel]) * intensity;
  return out;
}

const keyOf = (lights: Light[], { layer }: Frame): string =>
  [
    gradingOf(layer.node)?.toneMapping,
    ...lights.map(({ type, shadowLayer, node }) => [type, shadowLayer, node.panorama?.id, node.skybox]),
  ].join(' ');

/** The uniforms, textures and GLSL of one set of lights. */
export class Rig implements LightInputs {
  readonly key: string;
  readonly glsl: string;
  readonly #data: Float32Array;
  readonly #exposure = [1];
  readonly #shadowMatrices: Float32Array;
  readonly #holdings = new Holdings();
  readonly #textures = new Map<string, NonNullable<ReturnType<LightInputs['textureFor']>>>();
  #shadows?: Shadows;
  #sky?: { program: ScreenProgram; texture: Texture; index: number };

  constructor(
    private readonly frame: Frame,
    readonly lights: Light[],
  ) {
    const { device } = frame;
    this.key = keyOf(lights, frame);
    const curve = gradingOf(frame.layer.node)?.toneMapping;
    const grading = curve ? gradingGlsl(curve) : '';
    this.glsl = lightsGlsl(lights) + grading;
    this.#data = new Float32Array(4 * VECTORS_PER_LIGHT * lights.length);
    const casters = lights.filter((light) => light.shadowLayers);
    this.#shadowMatrices = new Float32Array(16 * casters.length);

    const offer = (name: string, texture: Texture, wrap: readonly [Wrap, Wrap], filter: Filter): void =>
      void this.#textures.set(name, {
        texture: () => texture,
        sampler: Sampler.take(this.#holdings, device, wrap, filter),
      });
    if (lights.length) offer(BRDF_LUT, this.#upload(brdfLut()), ['clamp', 'clamp'], 'linear');
    if (casters.length)
      offer(SHADOW_MAPS, (this.#shadows = new Shadows(frame, casters)).maps, ['clamp', 'clamp'], 'linear');
    lights.forEach(({ type, node: { panorama, skybox } }, index) => {
      if (type !== 'panorama') return;
      offer(panoramaSampler(index), this.#filter(panorama!), ['clamp', 'clamp'], 'linear');
      if (skybox)
        this.#sky ??= {
          program: new ScreenProgram(device, skyboxGlsl(grading), PANORAMA_WRAP, 'linear'),
          texture: this.#upload(panorama!),
          index,
        };
    });
  }

  numbersFor(uniform: string): ArrayLike<number> | undefined {
    if (uniform === EXPOSURE) return this.#exposure;
    return uniform === LIGHT_DATA
      ? this.#data
      : uniform === SHADOW_MATRICES
        ? this.#shadowMatrices
        : undefined;
  }

  textureFor(sampler: string): ReturnType<LightInputs['textureFor']> {
    return this.#textures.get(sampler);
  }

  /** Readies the lights for a view, drawing any shadow maps that are stale. */
  prepare(list: DrawList | undefined): void {
    for (const light of this.lights) light.locate();
    if (list) this.#shadows?.update(list.order!.calls, list.instances);
    const { view } = this.frame.view;
    const data = this.#data;
    mat4.invert(toWorld, view);
    this.#exposure[0] = gradingOf(this.frame.layer.node)?.exposure ?? 1;
    let matrixAt = 0;
    this.lights.forEach((light, index) => {
      const { angle, penumbra, range, softness } = light.node;
      const at = 4 * VECTORS_PER_LIGHT * index;
      data.set(radianceOf(light, scratch), at);
      if (light.type === 'panorama')
        return data.set(panoramaTurn(view, light.node.rotation).subarray(0, 12), at + 4);
      data[at + 3] = range * light.stretch;
      data.set(vec3.transformMat4(scratch, light.position, view), at + 4);
      // The inner cone must differ from the outer, or `smoothstep` is undefined.
      data[at + 7] = Math.cos(angle * (1 - penumbra) * DEGREE) + 1e-6;
      for (let axis = 0; axis < 3; axis++)
        data[at + 8 + axis] = vec3.dot(
          light.direction,
          vec3.set(scratch, view[axis], view[4 + axis], view[8 + axis]),
        );
      data[at + 11] = Math.cos(angle * DEGREE);
      const camera = this.#shadows?.cameras.get(light);
      if (!camera) return;
      data.set([softness, camera.projection[10], camera.projection[14], camera.texel], at + 12);
      mat4.multiply(this.#shadowMatrices.subarray(matrixAt, (matrixAt += 16)), camera.fromWorld, toWorld);
    });
  }

  drawSky(): void {
    if (!this.#sky || this.frame.view.hidesSky) return;
    const { program, texture, index } = this.#sky;
    const { view, layer, width, height } = this.frame;
    const light = this.lights[index];
    const slope = view.isOrthographic
      ? Math.tan(((layer.camera?.fov ?? DEFAULT_FOV) * DEGREE) / 2)
      : 1 / view.projection[5];
    const isSrgb = [+(light.node.panorama!.format === 'rgba8')];
    program.draw(texture, {
      toPanorama: panoramaTurn(view.view, light.node.rotation),
      atlas: this.#textures.get(panoramaSampler(index))!.texture(),
      blur: light.node.skyboxBlur,
      [EXPOSURE]: this.#exposure,
      spread: [view.isOrthographic ? (slope * width) / height : 1 / view.projection[0], slope],
      shift: view.projection.subarray(8, 10),
      tint: radianceOf(light, scratch),
      isSrgb,
    });
    this.frame.drawCalls++;
  }

  dispose(): void {
    this.#shadows?.dispose();
    this.#sky?.program.dispose();
    this.#holdings.release();
  }

  #upload(picture: Picture, holdings = this.#holdings): Texture {
    const { device } = this.frame;
    const isImage = !ArrayBuffer.isView(picture.faces[0]);
    return PictureTexture.take(
      holdings,
      device,
      isImage ? picture : fittedTo(picture, device.largestSide),
      isImage,
      false,
    );
  }

  #filter(panorama: Picture): Texture {
    const { device } = this.frame;
    return this.#holdings.take(device.textures, `environment ${panorama.id}`, () => {
      const briefly = new Holdings();
      const map = environmentMap(device, this.#upload(panorama, briefly), panorama.format === 'rgba8');
      briefly.release();
      return map;
    });
  }
}

/** The rig for a layer's lights. Reuses `held` if it was built for the same lights and settings. */
export function rigFor(
  frame: Frame,
  objects: readonly RenderObject<LightNode>[],
  held: Rig | undefined,
): Rig {
  const lights = lightsOf(objects, frame.device);
  const isSame =
    held &&
    held.key === keyOf(lights, frame) &&
    held.lights.every((light, i) => light.object === lights[i].object);
  return isSame ? held : new Rig(frame, lights);
}
