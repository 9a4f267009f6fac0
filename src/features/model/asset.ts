import { mat4 } from 'gl-matrix';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { checkLimit, LIMITS } from '../../diagnostics/limits.js';
import type { Geometry } from '../../kernel/graph/geometry.js';
import { Chunk } from '../../support/chunk.js';
import { getOrAdd } from '../../support/collections.js';
import { LIGHTS } from '../light/chunk.js';
import { hasLayers } from './materials/file-material.js';
import type { Model, ModelPrimitive } from './model.js';
import { materialsOf, SharedPrimitive } from './shared-primitive.js';
import type { Deformer } from './skinning/deformer.js';
import type { PoseTable } from './skinning/pose-table.js';
import { Pose } from './skinning/pose.js';

/** What a model's file has, for a page to offer choices from. */
export interface ModelContents {
  /** Lengths are in seconds. */
  clips: readonly { name: string; duration: number }[];
  variants: readonly string[];
  /** The names of its nodes and meshes. */
  parts: readonly string[];
  materials: readonly string[];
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

const SKINNING = new Chunk('animated models', () => import('./skinning/skinning.js'));
const LAYERED = new Chunk('layered materials', () => import('./materials/layered-material.js'));
const LIT = new Chunk('lights of models', () => import('./file-lights.js'), LIGHTS);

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

const distinct = (names: (string | undefined)[]): string[] =>
  [...new Set(names)].filter((name) => !!name) as string[];

/** A loaded model, with everything that its `ModelInstance`s share. */
export class Asset {
  readonly rest: Pose;
  readonly poses: PoseTable | undefined;
  readonly pieces: Piece[] = [];
  /** The primitives without skin or morph targets, shared by all nodes that use their mesh. */
  readonly #still = new Map<ModelPrimitive, [SharedPrimitive, Geometry]>();
  #contents?: ModelContents;

  static async prepare(
    model: Model,
    problems: readonly Diagnostic[],
    pause: () => Promise<void>,
  ): Promise<Asset> {
    const count = model.nodes.reduce(
      (sum, { mesh, instances }) =>
        sum + (mesh?.primitives.length ?? 0) * (instances ? instances.length / 16 : 1),
      0,
    );
    checkLimit('meshes in one model', count, LIMITS.modelMeshes);
    const moves = model.clips.length || model.nodes.some(({ skin, weights }) => skin ?? weights?.length);
    const isLayered = model.nodes.some(({ mesh }) => mesh?.primitives.flatMap(materialsOf).some(hasLayers));
    const chunks = await Promise.all([
      moves ? SKINNING.load() : undefined,
      isLayered ? LAYERED.load() : undefined,
      model.nodes.some(({ light }) => light) ? LIT.load() : undefined,
    ]);
    const asset = new Asset(model, problems, ...chunks);
    for (const [node, { mesh, instances }] of model.nodes.entries()) {
      for (const primitive of mesh?.primitives ?? []) {
        await pause();
        const [shared, geometry] = asset.#sharedPrimitiveAt(node, primitive);
        const isSkinned = !!shared.deformer?.layout.jointSets;
        for (let at = 0; at < (instances?.length ?? 1); at += 16)
          asset.pieces.push({
            node,
            shared,
            geometry,
            isSkinned,
            instance: instances?.subarray(at, at + 16),
          });
      }
    }
    return asset;
  }

  private constructor(
    readonly model: Model,
    /** The problems that do not stop the model from being shown. */
    readonly problems: readonly Diagnostic[],
    /** The skinning chunk, if the model has clips, a skin or morph targets. */
    readonly moving: typeof SKINNING.module,
    private readonly layered: typeof LAYERED.module,
    /** The `file-lights.ts` chunk, if the model has lights. */
    readonly lit: typeof LIT.module,
  ) {
    this.rest = new Pose(model);
    this.poses = moving && new moving.PoseTable(model, this.rest);
  }

  get contents(): ModelContents {
    const { clips, variants, nodes } = this.model;
    return (this.#contents ??= {
      clips: clips.map(({ name, duration }) => ({ name, duration })),
      variants: [...variants],
      parts: distinct(nodes.flatMap(({ name, mesh }) => [name, mesh?.name])),
      materials: distinct(this.pieces.flatMap(({ shared }) => shared.materials.map(({ name }) => name))),
    });
  }

  #sharedPrimitiveAt(node: number, primitive: ModelPrimitive): [SharedPrimitive, Geometry] {
    const { skin, weights } = this.model.nodes[node];
    const isSkinned = skin && primitive.streams.some(({ name }) => name === 'joints');
    const isMorphed = weights?.length && primitive.targets?.length;
    const make = (deformer?: Deformer): [SharedPrimitive, Geometry] => {
      const shared = new SharedPrimitive(primitive, this.model, deformer, this.layered);
      return [shared, shared.geometry(deformer && shared.boundsIn(this.rest))];
    };
    return isSkinned || isMorphed
      ? make(new this.moving!.Deformer(primitive, skin, node, this.poses!))
      : getOrAdd(this.#still, primitive, () => make());
  }
}
