import type { CompressedImage } from '../../gpu/picture.js';
import type { DrawMode, Stream } from '../../gpu/vertex-stream.js';
import type { Data } from '../../values/data.js';
import type { Filter, Wrap } from '../../values/sampling.js';

// What a model file holds, whatever its format. It follows glTF, in names, units and defaults; colours are linear.
// A model is immutable once read, so every <gl-model> with the same URL shares one.

export type Triple = readonly [number, number, number];
export type Quadruple = readonly [number, number, number, number];

export interface Model {
  /** Parents come before their children. */
  nodes: readonly ModelNode[];
  /** For a file with survey coordinates, the point that the nodes are measured from. */
  origin?: Triple;
  clips: readonly ModelClip[];
  variants: readonly string[];
  /** Whether v = 0 is the top of an image, as in glTF, and not the bottom. */
  isUvFromTop: boolean;
  /** Whether vertex colours are linear, as in glTF, and not sRGB. */
  hasLinearColors: boolean;
}

export interface ModelNode {
  name: string;
  /** The parent's index, or -1. */
  parent: number;
  translation: Triple;
  rotation: Quadruple;
  scale: Triple;
  /** A column-major mat4, which overrides `translation`, `rotation` and `scale`. */
  matrix?: ArrayLike<number>;
  mesh?: ModelMesh;
  /** The weights of its mesh's morph targets at rest, one for each. */
  weights?: readonly number[];
  skin?: ModelSkin;
  /** GPU instancing: the mesh is drawn once for each column-major mat4 here, in the node's space. */
  instances?: Float32Array;
  light?: ModelLight;
  /** The vertical field of view in radians, which an orthographic camera lacks. */
  camera?: { fov: number | undefined };
}

export interface ModelMesh {
  name: string;
  primitives: readonly ModelPrimitive[];
  targetNames?: readonly unknown[];
}

/** Validated vertex data: streams of equal length, indices in range, and a count that fits the draw mode. */
export interface ModelPrimitive {
  mode: DrawMode;
  /**
   * Named `position`, and any of `normal`, `tangent`, `uv`, `uv1`, `color`, `joints`, `weights`, `joints1` and
   * `weights1`. A surface without normals is shaded flat.
   */
  streams: readonly Stream[];
  /** Of 16 or 32 bits, and never the type's largest value, which means primitive restart. */
  indices?: Data;
  vertexCount: number;
  /** Each morph target's displacements: x y z for each vertex. */
  targets?: readonly { position?: Float32Array; normal?: Float32Array; tangent?: Float32Array }[];
  material: ModelMaterial;
  /** The material for each of the model's variants that changes it, by the variant's index. */
  variants?: ReadonlyMap<number, ModelMaterial>;
}

export interface ModelSkin {
  /** Indices of nodes. */
  joints: readonly number[];
  /** A column-major mat4 for each joint. */
  inverseBindMatrices: Float32Array;
}

/** A punctual light, which shines along its node's -z. Angles are in radians. */
export interface ModelLight {
  type: 'directional' | 'point' | 'spot';
  color: Triple;
  intensity: number;
  /** 0 is no limit. */
  range: number;
  innerConeAngle: number;
  outerConeAngle: number;
}

export interface ModelClip {
  /** Empty, or unique among the model's clips. */
  name: string;
  /** In seconds. */
  duration: number;
  channels: readonly ModelChannel[];
}

export interface ModelChannel {
  node: number;
  path: 'translation' | 'rotation' | 'scale' | 'weights';
  interpolation: 'STEP' | 'LINEAR' | 'CUBICSPLINE';
  /** Keyframe times in seconds. There is at least one. */
  times: Float32Array;
  /** One value for each time, of the path's size. A cubic spline has three: in-tangent, value and out-tangent. */
  values: Float32Array;
}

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
  | 'clearcoat'
  | 'clearcoatRoughness'
  | 'clearcoatNormal'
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
  emissive: [0, 0, 0] as Triple,
  emissiveStrength: 1,
  normalScale: 1,
  occlusionStrength: 1,
  alphaMode: 'OPAQUE' as 'OPAQUE' | 'MASK' | 'BLEND',
  alphaCutoff: 0.5,
  isDoubleSided: false,
  isUnlit: false,
  ior: 1.5,
  specular: 1,
  specularColor: [1, 1, 1] as Triple,
  clearcoat: 0,
  clearcoatRoughness: 0,
  clearcoatNormalScale: 1,
  sheenColor: [0, 0, 0] as Triple,
  sheenRoughness: 0,
  transmission: 0,
  thickness: 0,
  attenuationDistance: Infinity,
  attenuationColor: [1, 1, 1] as Triple,
  maps: {} as Partial<Record<ModelMapName, ModelMap>>,
};

export interface ModelMaterial extends Readonly<Omit<typeof PLAIN_MATERIAL, 'isColorless'>> {
  /** Whether the file gives the material neither a colour nor a colour map. */
  readonly isColorless?: boolean;
  /** Set for OBJ and PLY, where a scan's vertex colours repeat its colour map. glTF multiplies the two. */
  readonly mapReplacesVertexColors?: boolean;
  /** Set for specular-glossiness: the alpha of the `specularColor` map scales 1 - roughness. */
  readonly hasGlossiness?: boolean;
}

export const AT_ORIGIN = {
  parent: -1,
  translation: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
} as const;
