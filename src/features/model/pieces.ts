import { mat4 } from 'gl-matrix';
import type { Color } from '../../values/color.js';
import type { Geometry } from '../geometry/index.js';
import type { Model } from './model.js';
import type { SharedPrimitive } from './shared-primitive.js';
import type { PoseTable } from './skinning/pose-table.js';
import type { Pose } from './skinning/pose.js';

/** What a model's file has, for a page to offer choices from. */
export interface ModelContents {
  /** Lengths are in seconds. */
  clips: readonly { name: string; duration: number }[];
  variants: readonly string[];
  /** The names of its nodes and meshes. */
  parts: readonly string[];
  materials: readonly string[];
  /** By the material's name, as the attributes of a `<gl-part>` take them. */
  materialValues: Readonly<Record<string, MaterialValues>>;
  /** Named for their nodes, or else by their own names. `fov` is vertical, in degrees, and an orthographic camera has none. */
  cameras: readonly { name: string; fov: number | undefined }[];
  /** Named for their nodes, or else by their own names, so that a `<gl-part>` can name one. */
  lights: readonly { name: string; type: 'directional' | 'point' | 'spot' }[];
  /** For each part that has morph targets, their names and their weights at rest. A name may be empty. */
  morphTargets: readonly { part: string; names: string[]; weights: number[] }[];
}

export interface MaterialValues {
  color: Color;
  emissive: Color;
  metalness: number;
  roughness: number;
}

/** One primitive, placed at one node or at one GPU instance of that node. */
export interface Piece {
  node: number;
  shared: SharedPrimitive;
  /** With the bounds of the rest pose. */
  geometry: Geometry;
  /** The instance's matrix in the node's space, if the node is instanced. */
  instance: mat4 | undefined;
  /** A skinned piece is placed by its joints, and ignores its node's matrix. */
  isSkinned: boolean;
}

/** What every copy of a loaded model shares. */
export interface AssetData {
  readonly model: Model;
  readonly rest: Pose;
  readonly poses: PoseTable | undefined;
  readonly pieces: readonly Piece[];
  readonly contents: ModelContents;
}

const IDENTITY = mat4.create();
const placed = mat4.create();

/** A piece's matrix in the model's space. The result is valid until the next call. */
export function matrixOf({ node, instance, isSkinned }: Piece, { matrices }: Pose): mat4 {
  return isSkinned ? IDENTITY : instance ? mat4.multiply(placed, matrices[node], instance) : matrices[node];
}

/** The largest scale factor among a matrix's three axes. */
export function stretchOf(matrix: mat4): number {
  let most = 0;
  for (let at = 0; at < 12; at += 4)
    most = Math.max(most, matrix[at] ** 2 + matrix[at + 1] ** 2 + matrix[at + 2] ** 2);
  return Math.sqrt(most);
}
