import { View } from '../../features/camera/view.js';
import { LIGHTS, type LightRig } from '../../features/light/chunk.js';
import { BatchSet } from '../../features/mesh/batching/batch-set.js';
import type { Batch } from '../../features/mesh/batching/batch.js';
import { submit } from '../../features/mesh/ordering/draw-calls.js';
import { DrawList } from '../../features/mesh/ordering/draw-list.js';
import { TRANSPARENCY } from '../../features/mesh/ordering/draw-order.js';
import type { Compositor } from '../../features/mesh/ordering/transparency/compositor.js';
import { DRAWN_TEXTURES } from '../../features/texture/chunks.js';
import type { PassTargets } from '../../features/texture/drawn/pass-targets.js';
import type { TextureNode } from '../../features/texture/texture-node.js';
import type { Device } from '../../gpu/device.js';
import type { InstanceTexture } from '../../gpu/instance-texture.js';
import { Picture } from '../../gpu/picture.js';
import type { Target } from '../../gpu/targets.js';
import type { Versioned } from '../../support/identity.js';
import type { Color } from '../../values/color.js';
import { IDENTITY_SLOT } from '../graph/instance-table.js';
import type { Layer } from '../graph/layer.js';
import type { Inputs } from './inputs.js';
import type { FrameFacts } from './supplied-values.js';

/** What the passes of one renderer share. */
export interface PassContext {
  readonly device: Device;
  readonly inputs: Inputs;
  readonly instances: InstanceTexture;
  /** The pass that draws the canvas's own meshes. */
  readonly scenePass: Pass;
  passOf(texture: TextureNode): Pass;
  /** Notes that the draw diagnostics may have changed. */
  noteDiagnostics(): void;
}

/** Draws one layer: to the canvas, or to textures that other passes read. */
export class Pass implements FrameFacts, Versioned {
  readonly batches = new BatchSet(this);
  /** The camera's view, except while a light draws its shadow map. */
  view = new View();
  lights: LightRig | undefined;
  /** The layer's lights have yet to load for the first time, and lit meshes wait for them. */
  awaitsLights = false;
  /** Counts calls of `draw`. */
  version = 0;
  width = 0;
  height = 0;
  pixelRatio = 1;
  /** For an effect, the pass whose output is its input. */
  before: Pass | undefined;
  /** The passes whose textures this pass samples, and the subset from which it reads the previous frame. */
  sampled: readonly Pass[] = [];
  sampledLate: ReadonlySet<Pass> = new Set();
  /** The other inputs whose change calls for a redraw, such as the clock or a video. */
  follows: ReadonlySet<Versioned> = new Set();
  /** The clock's frame when the pass first drew, so that a simulation always starts from its own frame 0. */
  firstFrame: number | undefined;
  #targets?: PassTargets;
  #list?: DrawList;
  #compositor?: Compositor;
  #groupedAt = -1;
  #isUnbounded = false;

  constructor(
    private readonly context: PassContext,
    readonly layer: Layer,
  ) {}

  get targets(): PassTargets {
    return (this.#targets ??= new DRAWN_TEXTURES.module!.PassTargets(this.device));
  }

  get device(): Device {
    return this.context.device;
  }

  get inputs(): Inputs {
    return this.context.inputs;
  }

  get instances(): InstanceTexture {
    return this.context.instances;
  }

  get scenePass(): Pass {
    return this.context.scenePass;
  }

  get isEffect(): boolean {
    return !!this.layer.node.reworksPicture;
  }

  get frame(): number {
    return this.inputs.clock.frame - (this.firstFrame ?? 0);
  }

  readonly noteDiagnostics = (): void => this.context.noteDiagnostics();

  sourceOf(image: Picture | TextureNode): Picture | Pass {
    return image instanceof Picture ? image : this.context.passOf(image);
  }

  readsPreviousOf(pass: Pass): boolean {
    return this.sampledLate.has(pass);
  }

  get needsRegrouping(): boolean {
    return this.#groupedAt !== this.layer.membersVersion;
  }

  /** Brings the batches up to date with the layer. */
  regroup(): void {
    if (!this.needsRegrouping) return;
    this.#groupedAt = this.layer.membersVersion;
    const { lights } = this.layer;
    this.awaitsLights = lights.some(
      ({ node }) => node.isLoading && (!LIGHTS.module || (node.src && !node.panorama)),
    );
    this.#setLights(lights.length ? LIGHTS.module?.rigFor(this, this.lights) : undefined);
    this.batches.regroup();
    this.#list?.forget();
  }

  /** Fills `sampled` and `follows` from the batches' bindings. The batches must be finished. */
  collectInputs(): void {
    const sampled = new Set<Pass>();
    const follows = new Set<Versioned>();
    this.#isUnbounded = false;
    for (const batch of this.batches.all) {
      if (!batch.isDrawable) continue;
      this.#isUnbounded ||= batch.isUnbounded;
      for (const binding of batch.uniforms) binding.follows?.forEach((input) => follows.add(input));
      for (const { source } of batch.textures) {
        if (source instanceof Picture) follows.add(source);
        else if (source && !source.isEffect) sampled.add(source);
      }
    }
    this.sampled = [...sampled];
    this.follows = follows;
  }

  /** Draws to a render target, or with none to the canvas. Returns the number of draw calls. */
  draw(target: Target | undefined, background: Color | undefined): number {
    const { fullScreen } = this.batches;
    const list = (this.#list ??= new DrawList(this.device.gl));
    const { instances } = list;
    this.version++;
    this.view.update(this.layer, this.width / this.height, this.#isUnbounded);
    if (fullScreen?.isDrawable) return this.#drawFullScreen(fullScreen, target, background);
    const { calls, direct, blended } = list.orderFor(this.layer, this.view);
    let callCount = this.lights?.prepare(calls, instances) ?? 0;
    this.device.drawTo(target, this.width, this.height);
    this.device.clear(background);
    callCount += this.lights?.drawSky() ?? 0;
    callCount += submit(direct, instances);
    if (blended) this.#compositor ??= new TRANSPARENCY.module!.Compositor(this);
    return callCount + (this.#compositor?.draw(blended, instances, target) ?? 0);
  }

  /** Frees all of the pass's GPU resources. They are rebuilt if the pass is drawn again. */
  release(): void {
    this.#setLights(undefined);
    this.batches.dispose();
    this.#groupedAt = -1;
    this.rest();
  }

  /** Frees the render targets and the draw list, but keeps the batches. */
  rest(): void {
    this.#targets?.dispose();
    this.#list?.instances.dispose();
    this.#compositor?.dispose();
    this.#list = this.firstFrame = undefined;
  }

  #drawFullScreen(fullScreen: Batch, target: Target | undefined, background: Color | undefined): number {
    // Textures and effects hand on straight alpha. Only the canvas's own picture is blended.
    const blends = (!target || target.isPremultiplied) && fullScreen.hasUnknownAlpha;
    this.device.drawTo(target, this.width, this.height);
    // The scene's target, which is premultiplied, also has a depth buffer to clear: an effect may read it.
    if (blends || !fullScreen.coversAll || target?.isPremultiplied) this.device.clear(background);
    this.#compositor?.dispose();
    const { instances } = this.#list!;
    instances.edit(1)[0] = IDENTITY_SLOT;
    instances.upload();
    fullScreen.bind({ depth: 'ignore', blends, fragments: 'all' });
    fullScreen.draw('both', instances, 0, 1);
    return 1;
  }

  /** Lights are compiled into programs, so a new rig needs new batches. What they share with the old stays cached. */
  #setLights(lights: LightRig | undefined): void {
    if (lights === this.lights) return;
    this.lights?.dispose();
    this.lights = lights;
    this.batches.dispose();
  }
}
