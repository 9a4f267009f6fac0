import type { DrawMode, Stream } from '../../gpu/vertex-stream.js';
import type { Data } from '../../values/data.js';
import type { Vector3 } from '../../values/parsers.js';
import type { MeshInFile } from '../mesh/index.js';
import type { ModelMaterial, Quadruple } from '../pbr/index.js';

// What a model file holds, whatever its format. It follows glTF, in names, units and defaults; colours are linear.
// A model is immutable once read, so every <gl-model> with the same URL shares one.

export interface Model {
  /** Parents come before their children. */
  nodes: readonly ModelNode[];
  /** For a file with survey coordinates, the point that the nodes are measured from. */
  origin?: Vector3;
  /** Set by a format whose files have z up, unless `<gl-model up>` says otherwise. */
  up?: 'z';
  clips: readonly ModelClip[];
  /** What clips drive besides the nodes' transforms and weights. */
  properties?: readonly ModelProperty[];
  variants: readonly string[];
  /** Set if it only stands in for a model whose images have yet to arrive. */
  isDraft?: boolean;
  /** Whether v = 0 is the top of an image, as in glTF, and not the bottom. */
  isUvFromTop: boolean;
  /** Whether vertex colours are linear, as in glTF, and not sRGB. */
  hasLinearColors: boolean;
}

export interface ModelNode {
  name: string;
  /** The parent's index, or -1. */
  parent: number;
  translation: Vector3;
  rotation: Quadruple;
  scale: Vector3;
  /** A column-major mat4, which overrides `translation`, `rotation` and `scale`. */
  matrix?: ArrayLike<number>;
  mesh?: ModelMesh;
  /** The weights of its mesh's morph targets at rest, one for each. */
  weights?: readonly number[];
  skin?: ModelSkin;
  /** GPU instancing: the mesh is drawn once for each column-major mat4 here, in the node's space. */
  instances?: Float32Array;
  light?: ModelLight;
  camera?: ModelCamera;
}

/** It looks along its node's -z, with +y up. A number that the file lacks, or has wrong, is undefined. */
export interface ModelCamera {
  name: string;
  type: 'perspective' | 'orthographic';
  /** The vertical field of view, in radians. */
  yfov?: number;
  aspectRatio?: number;
  /** Half the width and half the height of an orthographic view. */
  xmag?: number;
  ymag?: number;
  znear?: number;
  zfar?: number;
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
  custom?: MeshInFile['custom'];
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
  color: Vector3;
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

/** A value of some materials, of the lights or cameras of some nodes, or a node's visibility as 0 or 1. */
export type ModelProperty = {
  /** The name of the field. */
  name: string;
  rest: readonly number[];
  /** Where its numbers start among those of all the model's properties. */
  at: number;
} & (
  | { of: 'material'; materials: readonly ModelMaterial[] }
  | { of: 'light' | 'camera' | 'node'; nodes: readonly number[] }
);

export interface ModelChannel {
  /** -1 for a property that is not a node's. */
  node: number;
  path: 'translation' | 'rotation' | 'scale' | 'weights' | 'property';
  /** The index of the one weight that it drives, or the `at` of its property. */
  at?: number;
  interpolation: 'STEP' | 'LINEAR' | 'CUBICSPLINE';
  /** Keyframe times in seconds. There is at least one. */
  times: Float32Array;
  /** One value for each time, of the path's size. A cubic spline has three: in-tangent, value and out-tangent. */
  values: Float32Array;
}

export const AT_ORIGIN = {
  parent: -1,
  translation: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
} as const;
