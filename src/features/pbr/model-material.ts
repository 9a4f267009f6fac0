import type { CompressedImage } from '../../gpu/picture.js';
import type { Vector3 } from '../../values/parsers.js';
import type { Filter, Wrap } from '../../values/sampling.js';
import type { LayerValues } from './layer-values.js';

// A model's material, whatever its file's format. It follows glTF, in names, units and defaults; colours are linear.

export type Quadruple = readonly [number, number, number, number];

/** The first row is at v = 0, and texels are as the file has them: neither premultiplied nor colour-managed. */
export type ModelImage = ImageBitmap | CompressedImage;

export interface ModelMap {
  image: ModelImage;
  wrap: readonly [Wrap, Wrap];
  filter: Filter;
  uvSet: 0 | 1;
  /** Takes u v to (a u + c v + e, b u + d v + f), given as a b c d e f. */
  transform?: readonly number[];
}

export type ModelMapName =
  | 'baseColor'
  | 'metallicRoughness'
  | 'normal'
  | 'occlusion'
  | 'emissive'
  | 'specular'
  | 'specularColor'
  | 'anisotropy'
  | 'clearcoat'
  | 'clearcoatRoughness'
  | 'clearcoatNormal'
  | 'diffuseTransmission'
  | 'diffuseTransmissionColor'
  | 'iridescence'
  | 'iridescenceThickness'
  | 'sheenColor'
  | 'sheenRoughness'
  | 'transmission'
  | 'thickness';

/** glTF's defaults. */
export const PLAIN_MATERIAL = {
  name: '',
  isColorless: true,
  baseColor: [1, 1, 1, 1] as Quadruple,
  metallic: 1,
  roughness: 1,
  emissive: [0, 0, 0] as Vector3,
  emissiveStrength: 1,
  normalScale: 1,
  occlusionStrength: 1,
  alphaMode: 'OPAQUE' as 'OPAQUE' | 'MASK' | 'BLEND',
  alphaCutoff: 0.5,
  isDoubleSided: false,
  isUnlit: false,
  ior: 1.5,
  specular: 1,
  specularColor: [1, 1, 1] as Vector3,
  transmission: 0,
  maps: {} as Partial<Record<ModelMapName, ModelMap>>,
};

/** A material that has a layer gives all of that layer's values. */
export interface ModelMaterial
  extends Readonly<Omit<typeof PLAIN_MATERIAL, 'isColorless'>>, Partial<LayerValues> {
  /** Whether the file gives the material neither a colour nor a colour map. */
  readonly isColorless?: boolean;
  /** Set for OBJ and PLY, where a scan's vertex colours repeat its colour map. glTF multiplies the two. */
  readonly mapReplacesVertexColors?: boolean;
  /** Set for specular-glossiness: the alpha of the `specularColor` map scales 1 - roughness. */
  readonly hasGlossiness?: boolean;
  /** Set where a page's attributes replace some of its values. */
  readonly isOverridden?: boolean;
  /** Set if no light's shadow falls on it. */
  readonly isUnshadowed?: boolean;
  /** The values that clips change, by name, as they are at rest. Their code is compiled even where they are 0. */
  animated?: Readonly<Record<string, readonly number[] | undefined>>;
  /** For a copy whose values change: what must be updated when they do. */
  readonly followers?: Set<{ update(): void }>;
}
