import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { checkLimit, LIMITS } from '../../diagnostics/limits.js';
import { Chunk } from '../../kernel/chunk.js';
import { getOrAdd } from '../../support/collections.js';
import { LIGHTS } from '../light/index.js';
import { hasLayers, LAYERED } from '../pbr/index.js';
import { contentsOf } from './contents.js';
import type { Model, ModelPrimitive } from './model.js';
import type { AssetData, ModelContents, Piece } from './pieces.js';
import { materialsOf, SharedPrimitive } from './shared-primitive.js';
import { SKINNING } from './skinning/chunk.js';
import type { Deformer } from './skinning/deformer.js';
import type { PoseTable } from './skinning/pose-table.js';
import { Pose } from './skinning/pose.js';

const LIT = new Chunk('lights of models', () => import('./file-lights.js'), [LIGHTS]);
export const LARGE = new Chunk('large models', () => import('./large/preparation.js'));

/** In vertices. A model that takes more is measured and uploaded in steps, before its first frame. */
const MOST_WORK_AT_ONCE = 2 ** 17;

/** A primitive itself costs as much as 512 vertices, and so do 32,768 texels. */
const workFor = ({ vertexCount, targets, material }: ModelPrimitive): number =>
  Object.values(material.maps).reduce(
    (sum, { image }) => sum + (image.width * image.height) / 64,
    512 + vertexCount * (1 + (targets?.length ?? 0) / 4),
  );

/** A loaded model, with everything that its `ModelInstance`s share. */
export class Asset implements AssetData {
  /** The file's model, with this asset's `up`, and with its `origin` turned to match. */
  readonly model: Model;
  readonly rest: Pose;
  readonly poses: PoseTable | undefined;
  readonly pieces: Piece[] = [];
  /** The primitives without skin or morph targets, shared by all nodes that use their mesh. */
  readonly #still = new Map<ModelPrimitive, SharedPrimitive>();
  #contents?: ModelContents;
  /** The same file with the other axis up. */
  #turned?: Asset;

  static async prepare(
    model: Model,
    problems: readonly Diagnostic[],
    pause: () => Promise<void>,
    /** The element that is to show it first. */
    element: Element,
  ): Promise<Asset> {
    const count = model.nodes.reduce(
      (sum, { mesh, instances }) =>
        sum + (mesh?.primitives.length ?? 0) * (instances ? instances.length / 16 : 1),
      0,
    );
    checkLimit('meshes in one model', count, LIMITS.modelMeshes);
    const moves = model.clips.length || model.nodes.some(({ skin, weights }) => skin ?? weights?.length);
    const primitives = model.nodes.flatMap(({ mesh }) => mesh?.primitives ?? []);
    const [moving, lit, large] = await Promise.all([
      moves ? SKINNING.load() : undefined,
      model.nodes.some(({ light }) => light) ? LIT.load() : undefined,
      primitives.reduce((sum, primitive) => sum + workFor(primitive), 0) > MOST_WORK_AT_ONCE
        ? LARGE.load()
        : undefined,
      primitives.flatMap(materialsOf).some(hasLayers) && LAYERED.load(),
    ]);
    const asset = new Asset(model, model.up, problems, moving, lit);
    const preparation = large && new large.Preparation(asset, { pause });
    for (const [node, { mesh, instances }] of model.nodes.entries()) {
      for (const primitive of mesh?.primitives ?? []) {
        await pause();
        const shared = asset.#sharedPrimitiveAt(node, primitive);
        await preparation?.measure(shared);
        const geometry = shared.geometryAt(asset.rest);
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
    await preparation?.upload(element);
    return asset;
  }

  private constructor(
    private readonly inFile: Model,
    up: Model['up'],
    /** The problems that do not stop the model from being shown. */
    readonly problems: readonly Diagnostic[],
    /** The skinning chunk, if the model has clips, a skin or morph targets. */
    readonly moving: typeof SKINNING.module,
    /** The `file-lights.ts` chunk, if the model has lights. */
    readonly lit: typeof LIT.module,
  ) {
    const { origin } = inFile;
    const model = (this.model = {
      ...inFile,
      up,
      origin: up && origin ? [origin[0], origin[2], -origin[1]] : origin,
    } as Model);
    this.rest = new Pose(model);
    this.poses = moving && new moving.PoseTable(model, this.rest);
  }

  get contents(): ModelContents {
    return (this.#contents ??= contentsOf(this));
  }

  /** This asset, or else one that shares its vertices and has the other axis up. */
  withUp(axis: 'y' | 'z' | undefined): Asset {
    const up = axis === 'z' ? axis : undefined;
    if (!axis || up === this.model.up) return this;
    if (this.#turned) return this.#turned;
    const turned = new Asset(this.inFile, up, this.problems, this.moving, this.lit);
    // What is deformed reads the pose table, of which each asset has its own.
    const remade = new Map<SharedPrimitive, SharedPrimitive>();
    for (const piece of this.pieces) {
      const shared = piece.shared.deformer
        ? getOrAdd(remade, piece.shared, () => turned.#sharedPrimitiveAt(piece.node, piece.shared.primitive))
        : piece.shared;
      turned.pieces.push({ ...piece, shared, geometry: shared.geometryAt(turned.rest) });
    }
    return (this.#turned = turned);
  }

  #sharedPrimitiveAt(node: number, primitive: ModelPrimitive): SharedPrimitive {
    const { skin, weights } = this.model.nodes[node];
    const isSkinned = skin && primitive.streams.some(({ name }) => name === 'joints');
    const isMorphed = weights?.length && primitive.targets?.length;
    const make = (deformer?: Deformer): SharedPrimitive =>
      new SharedPrimitive(primitive, this.model, deformer);
    return isSkinned || isMorphed
      ? make(new this.moving!.Deformer(primitive, skin, node, this.poses!))
      : getOrAdd(this.#still, primitive, () => make());
  }
}
