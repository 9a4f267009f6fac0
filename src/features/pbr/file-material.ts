import type { mat2d } from 'gl-matrix';
import { getOrAdd } from '../../support/collections.js';
import { nextId } from '../../support/identity.js';
import type { AlphaMask, MaterialChunk, PbrMaterial, ProgramOptions, Sampled } from '../material/index.js';
import { pictureOf, sampled } from './file-pictures.js';
import {
  fileChunk,
  TRANSFORM_PREFIX,
  VALUE_PREFIX,
  type MapLayout,
  type MaterialLayout,
} from './glsl/file-chunk.js';
import { PLAIN_MATERIAL, type ModelMapName, type ModelMaterial } from './model-material.js';

/** A shader need not support infinity. */
const HUGE = 1e30;

/** Whether a value ever differs from glTF's default, or from 0 for a layer's, and so needs its code. */
export const departs = (material: ModelMaterial, name: keyof ModelMaterial): boolean =>
  !!material.animated?.[name] ||
  [material[name] ?? 0]
    .flat()
    .some((value) => value !== [(PLAIN_MATERIAL as ModelMaterial)[name] ?? 0].flat()[0]);

/** The values that switch a layer on. */
const LAYER_AMOUNTS = [
  'anisotropy',
  'iridescence',
  'sheenColor',
  'transmission',
  'diffuseTransmission',
  'clearcoat',
] as const;

/** Whether a material needs a `LayeredMaterial`. */
export const hasLayers = (material: ModelMaterial): boolean =>
  !material.isUnlit &&
  (material.isOverridden || material.hasGlossiness || LAYER_AMOUNTS.some((name) => departs(material, name)));

/** What a material needs to know of the primitive that it is on. */
export interface Surface {
  streams: readonly { name: string; size: number }[];
  hasLinearColors: boolean;
  isUvFromTop?: boolean;
  isPosed?: boolean;
  /** The matrix from the page's uvs to a map's, given the map's own transform. Needed only if there are maps. */
  uvMatrix?(uvSet: number, transform: readonly number[] | undefined): mat2d;
}

/** The PBR material for one of a file's materials on one primitive. */
export class FileMaterial implements PbrMaterial {
  readonly id = nextId();
  readonly ignoresColors: boolean;
  ownsAlpha = true;
  alphaMask: AlphaMask | undefined;
  captureBackdrop: PbrMaterial['captureBackdrop'];
  /** By sampler name. Maps with the same image, wrap and filter share a sampler, since texture units are few. */
  readonly textures = new Map<string, Sampled>();
  protected readonly layout: MaterialLayout;
  /** By uniform, for the values that were asked for. Programs hold on to these arrays. */
  readonly #numbers = new Map<string, number[]>();

  constructor(
    protected readonly material: ModelMaterial,
    private readonly surface: Surface,
  ) {
    const { streams, hasLinearColors, isUvFromTop, isPosed } = surface;
    const sizeOf = (name: string): number | undefined => streams.find((stream) => stream.name === name)?.size;
    const samplers = new Map<string, string>();
    const maps: Partial<Record<ModelMapName, MapLayout>> = {};
    for (const [name, { image, wrap, filter, uvSet }] of Object.entries(material.maps)) {
      const set = uvSet && sizeOf('uv1') ? 1 : 0;
      if (!set && !sizeOf('uv')) continue;
      const picture = pictureOf(image, /Color|emissive/.test(name));
      const sampler = getOrAdd(samplers, [picture.id, wrap, filter].join(), () => `gle_file${samplers.size}`);
      this.textures.set(sampler, sampled(picture, filter, wrap));
      maps[name as ModelMapName] = { sampler, uvSet: set, isFromTop: isUvFromTop };
    }
    const { alphaMode } = material;
    this.ignoresColors = !!(material.mapReplacesVertexColors && maps.baseColor);
    this.layout = {
      maps,
      alphaMode,
      hasLinearColors,
      usesAlpha: alphaMode === 'BLEND' && (!!maps.baseColor || sizeOf('color') === 4),
      tangents: sizeOf('tangent') ? (isPosed ? 'pose' : 'stream') : undefined,
      hasSpecular:
        departs(material, 'ior') ||
        departs(material, 'specular') ||
        departs(material, 'specularColor') ||
        !!(maps.specular ?? maps.specularColor),
    };
    material.followers?.add(this);
    this.update();
  }

  /** Reads the material's values again. */
  update(): void {
    const { alphaMode, alphaCutoff, baseColor, maps } = this.material;
    for (const uniform of this.#numbers.keys()) this.numbersFor(uniform);
    let colorMap: AlphaMask['map'];
    for (const [name, map] of Object.entries(this.layout.maps)) {
      const { sampler, uvSet } = map!;
      const { transform } = maps[name as ModelMapName]!;
      const matrix = this.#write(TRANSFORM_PREFIX + name, this.surface.uvMatrix!(uvSet, transform));
      if (name === 'baseColor')
        colorMap = { sampled: this.textures.get(sampler)!, stream: uvSet ? 'uv1' : 'uv', matrix };
    }
    const cutoff = alphaMode === 'MASK' ? alphaCutoff / baseColor[3] : undefined;
    this.alphaMask = alphaMode === 'OPAQUE' ? undefined : { cutoff, map: colorMap };
  }

  chunkFor(options: ProgramOptions): MaterialChunk {
    return fileChunk(this.layout, options);
  }

  numbersFor(uniform: string): ArrayLike<number> | undefined {
    const value = this.material[uniform.split(VALUE_PREFIX)[1] as keyof ModelMaterial];
    if (typeof value === 'number') return this.#write(uniform, [Math.min(value, HUGE)]);
    return Array.isArray(value) ? this.#write(uniform, value) : this.#numbers.get(uniform);
  }

  #write(uniform: string, numbers: ArrayLike<number>): number[] {
    return Object.assign(
      getOrAdd(this.#numbers, uniform, () => []),
      numbers,
    );
  }
}
