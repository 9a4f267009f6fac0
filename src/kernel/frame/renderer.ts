import type { NodeDiagnostic } from '../../features/mesh/batching/batch.js';
import { COPLANAR, mayTie, needsSorting, TRANSPARENCY } from '../../features/mesh/ordering/draw-order.js';
import { DRAWN_TEXTURES } from '../../features/texture/chunks.js';
import type { Offscreen, SavedState } from '../../features/texture/drawn/offscreen.js';
import type { TextureNode } from '../../features/texture/texture-node.js';
import type { Device } from '../../gpu/device.js';
import { InstanceTexture } from '../../gpu/instance-texture.js';
import { Picture } from '../../gpu/picture.js';
import { getOrAdd, sameItems } from '../../support/collections.js';
import type { Versioned } from '../../support/identity.js';
import type { Layer } from '../graph/layer.js';
import { ResourceNode } from '../graph/node.js';
import type { Scene } from '../graph/scene.js';
import type { Inputs } from './inputs.js';
import { Pass, type PassContext } from './pass.js';

export interface FrameSize {
  width: number;
  height: number;
  /** Drawn pixels for each CSS pixel. */
  pixelRatio: number;
}

/** Draws one scene with one device. All its state can be rebuilt from the scene, except that of simulations. */
export class Renderer implements PassContext {
  readonly instances: InstanceTexture;
  /** What the picture depends on besides the scene. */
  follows: ReadonlySet<Versioned> = new Set();
  drawCalls = 0;
  /** The passes before the last. There are none until the chunk for drawn textures has loaded. */
  offscreen: Offscreen | undefined;
  readonly #passes = new Map<Layer, Pass>();
  /** The pass that draws to the canvas. */
  #lastPass?: Pass;
  #needed: Pass[] = [];
  #layers: readonly Layer[] = [];
  #isPlanned = false;
  #haveDiagnosticsChanged = true;
  #polled: Picture[] = [];
  #polledAt = -1;

  constructor(
    readonly device: Device,
    private readonly scene: Scene,
    readonly inputs: Inputs,
    private saved?: SavedState,
  ) {
    this.instances = new InstanceTexture(device, scene.table);
  }

  get scenePass(): Pass {
    return this.#passFor(this.scene.layers[0]);
  }

  passOf(texture: TextureNode): Pass {
    return this.#passFor(this.scene.layers.find(({ node }) => node === texture)!);
  }

  noteDiagnostics(): void {
    this.#haveDiagnosticsChanged = true;
  }

  /** The diagnostics that drawing has revealed, or `undefined` if they are unchanged since the last call. */
  takeDiagnostics(): NodeDiagnostic[] | undefined {
    if (!this.#haveDiagnosticsChanged) return undefined;
    this.#haveDiagnosticsChanged = false;
    return [...this.#passes.values()].flatMap(({ batches }) => [...batches.diagnostics()]);
  }

  /** Builds what the scene needs. Unless it may `wait`, it returns false while a program is still compiling. */
  prepare(wait: boolean): boolean {
    const { scene } = this;
    if (!sameItems(scene.layers, this.#layers)) this.#isPlanned = false;
    if (!this.offscreen && DRAWN_TEXTURES.module) {
      this.offscreen = new DRAWN_TEXTURES.module.Offscreen(scene.root);
      this.#isPlanned = false;
    }
    this.#layers = scene.layers;
    if (this.#isPlanned && !this.#needed.some((pass) => pass.needsRegrouping)) return true;
    this.#isPlanned = false;

    // Only passes that are sampled are built. Compiling a pass reveals which others it samples, so the set grows.
    const needed = new Set(
      scene.layers.filter(({ node }) => !(node instanceof ResourceNode)).map((layer) => this.#passFor(layer)),
    );
    for (const pass of needed) pass.regroup();
    for (const pass of needed) {
      pass.regroup();
      const unfinished = pass.batches.all.filter((batch) => !batch.isFinished);
      if (!wait && unfinished.some((batch) => batch.isCompiling)) return false;
      if (unfinished.filter((batch) => !batch.finish()).length) {
        // Materials now know of the failure, and fall back on their last good code.
        scene.restyle();
        scene.update();
        return this.prepare(wait);
      }
      if (!this.#fetchOrdering(pass)) return false;
      pass.collectInputs();
      for (const other of pass.sampled) needed.add(other);
    }
    this.#plan(needed);
    return true;
  }

  draw(size: FrameSize): void {
    const { root } = this.scene;
    const lastPass = this.#lastPass!;
    if (this.#polledAt !== this.inputs.clock.version) for (const picture of this.#polled) picture.poll();
    this.#polledAt = this.inputs.clock.version;
    for (const pass of this.#needed) pass.batches.pools?.update();
    this.instances.sync();
    for (const pass of this.#passes.values()) Object.assign(pass, this.offscreen?.sizeOf(pass, size) ?? size);
    this.drawCalls = this.offscreen?.draw() ?? 0;
    this.drawCalls += lastPass.draw(undefined, lastPass.isEffect ? undefined : root.background);
    this.device.sweep();
  }

  save(): SavedState | undefined {
    return this.saved ?? this.offscreen?.save();
  }

  dispose(): void {
    for (const pass of this.#passes.values()) pass.release();
    this.instances.dispose();
    this.device.sweep();
  }

  /** Fetches the chunks that order a pass's meshes. Returns false if the frame has to wait for one. */
  #fetchOrdering({ layer, batches }: Pass): boolean {
    const { scene } = this;
    const needsTransparency = !TRANSPARENCY.module && needsSorting(layer.meshes);
    if (!needsTransparency && (COPLANAR.module || !mayTie(layer, batches.all))) return true;
    scene.root.owner.fetchChunk!(needsTransparency ? TRANSPARENCY : COPLANAR, needsTransparency);
    // The canvas's node is now loading, which `drawn()` has to hear of.
    scene.update();
    return !scene.isUnready;
  }

  #passFor(layer: Layer): Pass {
    return getOrAdd(this.#passes, layer, () => new Pass(this, layer));
  }

  /** Settles the order of the passes, and what each must keep for the others. */
  #plan(needed: Set<Pass>): void {
    const { clock } = this.inputs;
    for (const [layer, pass] of this.#passes) {
      if (needed.has(pass)) continue;
      // The pass is kept: a batch that waits for an image, or reads only a texture's size, may still point to it.
      pass.release();
      if (!this.scene.layers.includes(layer)) this.#passes.delete(layer);
    }
    const inDocument = (this.#needed = this.scene.layers
      .flatMap((layer) => this.#passes.get(layer) ?? [])
      .filter((pass) => needed.has(pass)));
    const order = this.offscreen?.plan(inDocument, this.scenePass) ?? [this.scenePass];
    this.#lastPass = order.at(-1)!;
    this.offscreen?.restore(this.saved);
    this.saved = undefined;

    const follows = new Set(order.flatMap((pass) => [...pass.follows]));
    this.#polled = [...follows].filter((input) => input instanceof Picture && input.isPolled) as Picture[];
    if (this.#polled.length || this.offscreen?.isSimulating) follows.add(clock);
    this.follows = follows;
    this.#isPlanned = this.#haveDiagnosticsChanged = true;
  }
}
