import { mat2d } from 'gl-matrix';
import { getOrAdd } from '../../../support/collections.js';
import { nextId } from '../../../support/identity.js';
import type { AlphaMask, MaterialChunk, PbrMaterial, ProgramOptions, Sampled } from '../../material/index.js';
import { toPageUvs } from '../file-uvs.js';
import type { ModelMapName, ModelMaterial } from '../model-material.js';
import type { Model, ModelPrimitive } from '../model.js';
import { pictureOf, sampled } from './file-pictures.js';
import {
  FILE_NUMBERS,
  fileChunk,
  NUMBER_PLACES,
  NUMBER_VECTORS,
  UV_TRANSFORMS,
  type MapLayout,
  type MaterialLayout,
} from './glsl/file-chunk.js';

const COLOR_MAPS: readonly string[] = ['baseColor', 'emissive', 'specularColor', 'sheenColor'];
/** glTF writes an infinite index of refraction as 0. */
const MIRROR_IOR = 1e4;

function packNumbers(material: ModelMaterial): Float32Array {
  const values: Record<keyof typeof NUMBER_PLACES, number | readonly number[]> = {
    ALPHA: material.baseColor[3],
    ALPHA_CUTOFF: material.alphaCutoff,
    NORMAL_SCALE: material.normalScale,
    OCCLUSION_STRENGTH: material.occlusionStrength,
    SPECULAR_COLOR: material.specularColor,
    SPECULAR: material.specular,
    SHEEN_COLOR: material.sheenColor,
    SHEEN_ROUGHNESS: material.sheenRoughness,
    CLEARCOAT: material.clearcoat,
    CLEARCOAT_ROUGHNESS: material.clearcoatRoughness,
    CLEARCOAT_NORMAL_SCALE: material.clearcoatNormalScale,
    EMISSIVE_STRENGTH: material.emissiveStrength,
    ABSORPTION: material.attenuationColor.map(
      (left) => -Math.log(left || 1e-9) / material.attenuationDistance,
    ),
    THICKNESS: material.thickness,
    IOR: material.ior || MIRROR_IOR,
    TRANSMISSION: material.transmission,
  };
  const numbers = new Float32Array(4 * NUMBER_VECTORS);
  for (const [name, place] of Object.entries(NUMBER_PLACES))
    numbers.set(
      [values[name as keyof typeof values]].flat(),
      4 * Number(place[0]) + 'xyzw'.indexOf(place[2]),
    );
  return numbers;
}

/** Whether a material needs a `LayeredMaterial`. */
export const hasLayers = (material: ModelMaterial): boolean =>
  !material.isUnlit &&
  [material.hasGlossiness, material.clearcoat, material.transmission, ...material.sheenColor].some(Boolean);

/** The PBR material for one of a file's materials on one primitive. */
export class FileMaterial implements PbrMaterial {
  readonly id = nextId();
  readonly ignoresColors: boolean;
  readonly alphaMask: AlphaMask | undefined;
  captureBackdrop: PbrMaterial['captureBackdrop'];
  /** By sampler name. Maps with the same image, wrap and filter share a sampler, since texture units are few. */
  readonly textures = new Map<string, Sampled>();
  protected readonly layout: MaterialLayout;
  readonly #numbers: Float32Array;
  readonly #transforms: number[] = [];

  constructor(material: ModelMaterial, primitive: ModelPrimitive, model: Model, isPosed: boolean) {
    const sizeOf = (name: string): number | undefined =>
      primitive.streams.find((stream) => stream.name === name)?.size;
    const samplers = new Map<string, string>();
    const maps: Partial<Record<ModelMapName, MapLayout>> = {};
    let colorMap: AlphaMask['map'];
    for (const [name, { image, wrap, filter, uvSet, transform }] of Object.entries(material.maps)) {
      const set = uvSet && sizeOf('uv1') ? 1 : 0;
      if (!set && !sizeOf('uv')) continue;
      const picture = pictureOf(image, COLOR_MAPS.includes(name));
      const sampler = getOrAdd(samplers, [picture.id, wrap, filter].join(), () => `gle_file${samplers.size}`);
      this.textures.set(sampler, sampled(picture, filter, wrap));
      const matrix = mat2d.clone(transform ?? mat2d.create());
      if (model.isUvFromTop) mat2d.multiply(matrix, matrix, mat2d.invert([], toPageUvs(primitive, set))!);
      const place = this.#transforms.push(...matrix) / matrix.length - 1;
      maps[name as ModelMapName] = { sampler, uvSet: set, transform: place, isFromTop: model.isUvFromTop };
      if (name === 'baseColor')
        colorMap = { sampled: this.textures.get(sampler)!, stream: set ? 'uv1' : 'uv', matrix };
    }
    const { alphaMode, ior, specular, specularColor } = material;
    this.ignoresColors = !!(material.mapReplacesVertexColors && maps.baseColor);
    const cutoff = alphaMode === 'MASK' ? material.alphaCutoff / material.baseColor[3] : undefined;
    this.alphaMask = alphaMode === 'OPAQUE' ? undefined : { cutoff, map: colorMap };
    this.#numbers = packNumbers(material);
    this.layout = {
      maps,
      alphaMode,
      hasLinearColors: model.hasLinearColors,
      usesAlpha: alphaMode === 'BLEND' && (!!maps.baseColor || sizeOf('color') === 4),
      tangents: sizeOf('tangent') ? (isPosed ? 'pose' : 'stream') : undefined,
      hasSpecular:
        ior !== 1.5 ||
        [specular, ...specularColor].some((factor) => factor !== 1) ||
        !!(maps.specular ?? maps.specularColor),
    };
  }

  chunkFor(options: ProgramOptions): MaterialChunk {
    return fileChunk(this.layout, options);
  }

  numbersFor(uniform: string): ArrayLike<number> | undefined {
    return uniform === FILE_NUMBERS
      ? this.#numbers
      : uniform === UV_TRANSFORMS
        ? this.#transforms
        : undefined;
  }
}
