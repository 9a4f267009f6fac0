import { Change, type SceneNode } from '../../kernel/graph/node.js';
import { NONE } from '../../support/collections.js';
import type { Asset } from './asset.js';
import type { FileHolderNode } from './file-holder-node.js';
import type { FileLights } from './file-lights.js';
import { FileMesh } from './file-mesh.js';
import type { GlModelNode } from './model-node.js';
import type { ModelCamera } from './model.js';
import { PartNode } from './part-node.js';
import { NO_TARGETS, Part } from './parts.js';
import type { ClipBounds } from './skinning/clip-bounds.js';
import type { Pose } from './skinning/pose.js';

/** The page children that a holder still has. Another parent may have taken some since they were collected. */
const stillIn = (holder: FileHolderNode): SceneNode[] =>
  holder.pageContents.filter(({ parent }) => parent === holder);

function setFileContents(holder: FileHolderNode, contents: readonly SceneNode[]): void {
  holder.fileContents = contents;
  holder.setContents(stillIn(holder));
}

/** One `<gl-model>`'s copy of an asset: its meshes and lights in the scene, shared out among its parts. */
export class ModelInstance {
  readonly meshes: FileMesh[];
  readonly lights: FileLights | undefined;
  /** By node index, the cameras whose values a clip has changed. */
  readonly cameras = new Map<number, ModelCamera>();
  parts = new Map<PartNode, Part>();
  /** Counts the changes that may affect the parts' morph weights. */
  weightsVersion = 0;
  #pose: Pose;
  #clipBounds: ClipBounds | undefined;
  /** This instance's block of the pose table. Block 0 is shared by all instances at rest. */
  #block = 0;
  readonly #hasPosedPoints: boolean;
  #isFading = false;
  #isArranging = false;

  constructor(
    readonly asset: Asset,
    private readonly root: GlModelNode,
  ) {
    this.meshes = asset.pieces.map((piece) => new FileMesh(piece, asset, root));
    this.#pose = asset.rest;
    this.lights = asset.lit && new asset.lit.FileLights(asset, root.owner);
    this.lights?.place(asset.rest);
    this.#hasPosedPoints = asset.pieces.some(({ shared }) => shared.deformer?.layout.isPoints);
    if (this.#hasPosedPoints) this.setPose(asset.rest);
    root.listener = this.#changed;
    this.#arrange();
  }

  setVariant(variant: number | undefined): void {
    for (const mesh of this.meshes) mesh.setVariant(variant);
  }

  /**
   * Shows a pose. During a cross-fade, even nodes that the clips do not animate may move. With `mayStray`, a skin or
   * morph targets may take a mesh outside `clipBounds`.
   */
  setPose(pose: Pose, clipBounds?: ClipBounds, isFading = false, mayStray = false): void {
    const { poses, rest } = this.asset;
    const block = pose === rest && !this.#hasPosedPoints ? 0 : this.#block || poses!.allocate();
    const isNew = clipBounds !== this.#clipBounds || block !== this.#block;
    if (isNew) this.#setClipBounds(clipBounds, block);
    if (block) poses!.write(block, pose);
    this.#pose = pose;
    const moves = isNew || isFading || this.#isFading ? undefined : clipBounds?.moves;
    this.#isFading = isFading;
    for (const mesh of this.meshes)
      if (!moves || moves[mesh.piece.node] || mesh.piece.shared.deformer) mesh.place(pose, mayStray);
    this.lights?.place(pose);
    for (const part of this.parts.values()) part.place(pose);
    this.root.watchers?.forEach((watcher) => watcher(false));
  }

  /** A node's present matrix in the `<gl-model>`'s own space, column by column. In doubles, for a far origin. */
  matrixAt(node: number): number[] {
    const matrix = [...this.#pose.matrices[node]];
    this.asset.model.origin?.forEach((value, axis) => (matrix[12 + axis] += value));
    return matrix;
  }

  /** The present values of a node's camera. */
  cameraAt(node: number): ModelCamera | undefined {
    return this.cameras.get(node) ?? this.asset.model.nodes[node].camera;
  }

  /** Removes the file's meshes and lights from the scene. */
  dispose(): void {
    this.#setClipBounds(undefined, 0);
    this.root.owner.report('too many');
    for (const holder of [this.root, ...this.parts.keys()]) this.#leave(holder);
  }

  #setClipBounds(clipBounds: ClipBounds | undefined, block: number): void {
    if (this.#block && !block) this.asset.poses!.release(this.#block);
    this.#clipBounds = clipBounds;
    this.#block = block;
    this.root.reach = clipBounds?.bounds;
    this.root.markDirty(Change.Transform);
    this.meshes.forEach((mesh, index) =>
      mesh.setClipBounds(clipBounds?.geometries[index] ?? mesh.piece.geometry, block),
    );
  }

  #leave(holder: FileHolderNode): void {
    // A part may have gone on to another model.
    if (holder.listener !== this.#changed) return;
    holder.listener = holder.origin = undefined;
    holder.owner.report('part');
    holder.owner.report('targets');
    holder.markDirty(Change.Transform);
    setFileContents(holder, NONE);
  }

  /** Hiding a part makes the model collect its contents again, so hiding any number costs one `#arrange`. */
  readonly #changed = (holder: FileHolderNode, change: number): void => {
    const isPart = holder instanceof PartNode;
    if (isPart ? holder.name !== this.parts.get(holder)?.name : change & Change.Structure) this.#arrange();
    else if (change & Change.Paint) {
      for (const mesh of this.meshes) if (!isPart || mesh.holder === holder) mesh.paint();
      this.lights?.paint();
    } else if (isPart && change & Change.Redraw) this.#reweigh(holder);
  };

  /** The player reads the weights for its next frame. A model that has none has no morph targets either. */
  #reweigh({ owner, weights }: PartNode): void {
    this.weightsVersion++;
    if (!this.asset.moving) owner.report('targets', weights === undefined ? undefined : NO_TARGETS);
  }

  /** Gives each mesh and light to the last part that names it, or to a hidden part if one names it. */
  #arrange(): void {
    if (this.#isArranging) return;
    this.#isArranging = true;
    const { root } = this;
    const before = this.parts;
    const parts = stillIn(root)
      .filter((node) => node instanceof PartNode)
      .map((node) => {
        const known = before.get(node);
        return known && known.name === node.name ? known : new Part(node, this.asset);
      });
    this.parts = new Map(parts.map((part) => [part.node, part]));
    for (const node of before.keys()) if (!this.parts.has(node)) this.#leave(node);

    this.weightsVersion++;

    const takers = new Map<number, Part>();
    for (const part of parts)
      for (const index of part.members) if (!takers.get(index)?.node.hidden) takers.set(index, part);
    const shares = new Map([undefined, ...parts].map((part) => [part, [] as SceneNode[]]));
    for (const [index, mesh] of this.meshes.entries()) {
      const part = takers.get(index);
      shares.get(part)!.push(mesh.node);
      if (mesh.holder === (part?.node ?? root)) continue;
      mesh.holder = part?.node ?? root;
      mesh.node.owner = mesh.holder.owner;
      mesh.paint();
    }
    this.lights?.shareOut(root.lights, shares);
    setFileContents(root, shares.get(undefined)!);
    for (const part of parts) {
      part.node.listener = this.#changed;
      this.#reweigh(part.node);
      part.group.setContents(shares.get(part)!);
      part.place(this.#pose);
      setFileContents(part.node, [part.group]);
    }
    this.#isArranging = false;
  }
}
