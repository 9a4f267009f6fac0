import type { Device } from '../../gpu/device.js';
import type { Picture } from '../../gpu/picture.js';
import { getOrAdd, NONE, sameItems } from '../../support/collections.js';
import type { Versioned } from '../../support/identity.js';
import type { CanvasNode } from '../graph/canvas-node.js';
import type { Layer } from '../graph/layer.js';
import { Readiness, ResourceNode, type SceneNode } from '../graph/node.js';
import type { Scene } from '../graph/scene.js';
import { registry } from '../registry.js';
import { Frame, type FrameContext } from './frame.js';
import type { Inputs } from './inputs.js';
import type { NodeDiagnostic } from './pass.js';

export interface FrameSize {
  width: number;
  height: number;
  /** Drawn pixels for each CSS pixel. */
  pixelRatio: number;
}

/** Draws all of a renderer's frames but the last, to textures. */
export interface Offscreen {
  readonly targetCount: number;
  /** Whether some frame reads its own past. */
  readonly isSimulating: boolean;
  /** Sorts frames from document order into draw order. */
  plan(frames: readonly Frame[], sceneFrame: Frame): Frame[];
  /** The size that a frame draws at, on a canvas of the size given. */
  sizeOf(frame: Frame, size: FrameSize): FrameSize;
  /** Whether a simulation that keeps its state in particular texels would change size between two canvas sizes. */
  isTiedTo(size: FrameSize, other: FrameSize): boolean;
  /** Returns the number of draw calls. */
  draw(): number;
  /** The state of the simulations, apart from any context. */
  save(): object;
  restore(saved: object | undefined): void;
}

const OFFSCREEN = registry<new (canvas: CanvasNode) => Offscreen>('offscreen');

/** Draws one scene with one device. All its state can be rebuilt from the scene, except that of simulations. */
export class Renderer implements FrameContext {
  /** What the picture depends on besides the scene. */
  follows: ReadonlySet<Versioned> = new Set();
  drawCalls = 0;
  offscreen: Offscreen | undefined;
  readonly #frames = new Map<Layer, Frame>();
  /** The frame that draws to the canvas. */
  #lastFrame?: Frame;
  #needed: Frame[] = [];
  #layers: readonly Layer[] = [];
  #isPlanned = false;
  #haveDiagnosticsChanged = true;
  #polled: Picture[] = [];
  #polledAt = -1;

  constructor(
    readonly device: Device,
    readonly scene: Scene,
    readonly inputs: Inputs,
    private saved?: object,
  ) {}

  get sceneFrame(): Frame {
    return this.frameOf(this.scene.root);
  }

  /** The frame of a node that is a layer. */
  frameOf(layerNode: SceneNode): Frame {
    const layer = this.scene.layers.find(({ node }) => node === layerNode)!;
    return getOrAdd(this.#frames, layer, () => new Frame(this, layer));
  }

  readonly noteDiagnostics = (): void => {
    this.#haveDiagnosticsChanged = true;
  };

  /** The diagnostics that drawing has revealed, or `undefined` if they are unchanged since the last call. */
  takeDiagnostics(): NodeDiagnostic[] | undefined {
    if (!this.#haveDiagnosticsChanged) return undefined;
    this.#haveDiagnosticsChanged = false;
    return this.#needed
      .flatMap(({ passes }) => passes.all)
      .flatMap((pass) => [...(pass.diagnostics?.() ?? NONE)]);
  }

  /** Builds what the scene needs. Returns false while a chunk blocks it or, unless it may `wait`, a program compiles. */
  prepare(wait: boolean): boolean {
    const { scene } = this;
    if (!sameItems(scene.layers, this.#layers)) this.#isPlanned = false;
    this.#layers = scene.layers;
    if (this.#isPlanned && !this.#needed.some((frame) => frame.regroup())) return true;
    this.#isPlanned = false;
    this.offscreen ??= OFFSCREEN.ask((Kind) => new Kind(scene.root));

    // Only frames that are sampled are built. Compiling a frame reveals which others it samples, so the set grows.
    const needed = new Set(
      scene.layers.flatMap(({ node }) => (node instanceof ResourceNode ? [] : this.frameOf(node))),
    );
    for (const frame of needed) frame.regroup();
    for (const frame of needed) {
      frame.regroup();
      const unfinished = frame.programs.filter((program) => !program.isFinished);
      if (!wait && unfinished.some((program) => program.isCompiling)) return false;
      if (unfinished.filter((program) => !program.finish()).length) {
        // Materials now know of the failure, and fall back on their last good code.
        scene.restyle();
        scene.update();
        return this.prepare(wait);
      }
      frame.prepare();
      for (const other of frame.sampled) needed.add(other);
    }
    // A pass may have asked for a chunk.
    scene.update();
    if (scene.readiness === Readiness.Blocking) return false;
    this.#plan(needed);
    return true;
  }

  /** Draws the textures, and then `last`, which makes the picture. */
  draw(size: FrameSize, last: Pick<Frame, 'draw'> & Partial<Frame> = this.#lastFrame!): void {
    if (this.#polledAt !== this.inputs.clock.version) for (const picture of this.#polled) picture.poll();
    this.#polledAt = this.inputs.clock.version;
    for (const frame of this.#frames.values())
      Object.assign(frame, this.offscreen?.sizeOf(frame, size) ?? size);
    this.drawCalls = this.offscreen?.draw() ?? 0;
    this.drawCalls += last.draw(undefined, last.before ? undefined : this.scene.root.background);
    this.device.sweep();
  }

  /** Has each pass that cut a corner ask for a redraw. */
  settle(): void {
    for (const { passes } of this.#needed) passes.run((pass) => pass.settle?.());
  }

  save(): object | undefined {
    return this.saved ?? this.offscreen?.save();
  }

  dispose(): void {
    for (const frame of this.#frames.values()) frame.release();
    this.device.sweep();
  }

  /** Settles the order of the frames, and what each must keep for the others. */
  #plan(needed: Set<Frame>): void {
    const { scene, sceneFrame, offscreen } = this;
    for (const [layer, frame] of this.#frames) {
      if (needed.has(frame)) continue;
      // The frame is kept: a program that waits for an image, or reads only a texture's size, may still point to it.
      frame.release();
      if (!scene.layers.includes(layer)) this.#frames.delete(layer);
    }
    this.#needed = scene.layers.map((layer) => this.#frames.get(layer)!).filter((frame) => needed.has(frame));
    const order = offscreen?.plan(this.#needed, sceneFrame) ?? [sceneFrame];
    this.#lastFrame = order.at(-1)!;
    offscreen?.restore(this.saved);
    this.saved = undefined;

    const follows = new Set(order.flatMap((frame) => [...frame.follows]));
    // Only a picture can be polled.
    this.#polled = ([...follows] as Picture[]).filter(({ isPolled }) => isPolled);
    if (this.#polled.length || offscreen?.isSimulating) follows.add(this.inputs.clock);
    this.follows = follows;
    this.#isPlanned = this.#haveDiagnosticsChanged = true;
  }
}
