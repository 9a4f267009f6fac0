import { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Device } from '../../gpu/device.js';
import type { Target } from '../../gpu/targets.js';
import type { Texture } from '../../gpu/textures.js';
import { NONE } from '../../support/collections.js';
import type { Versioned } from '../../support/identity.js';
import type { Color } from '../../values/color.js';
import type { TextureFormat } from '../../values/sampling.js';
import { AddOns } from '../add-ons.js';
import { Chunk } from '../chunk.js';
import type { Layer, Viewpoint } from '../graph/layer.js';
import { Change, Readiness, type SceneNode } from '../graph/node.js';
import type { Scene } from '../graph/scene.js';
import { View } from '../graph/view.js';
import type { DrawTools } from './draw-tools.js';
import type { Inputs } from './inputs.js';
import { PASSES, type Pass, type PassProgram, type ViewSpec } from './pass.js';

const TOOLS = new Chunk('passes', () => import('./draw-tools.js'));

/** What the frames of one renderer share. */
export interface FrameContext {
  readonly device: Device;
  readonly inputs: Inputs;
  readonly scene: Scene;
  /** The frame of the canvas's own layer. */
  readonly sceneFrame: Frame;
  /** Set once layers can be drawn to textures. */
  readonly offscreen: object | undefined;
  frameOf(layerNode: SceneNode): Frame;
  /** Notes that the draw diagnostics may have changed. */
  readonly noteDiagnostics: () => void;
}

/** One of the outputs of a frame's shaders, by its location, and what to store it as. */
export interface OutputChoice {
  output?: number;
  format?: TextureFormat;
}

/** The textures that a frame is drawn to, unless it is drawn to the canvas. */
export interface FrameOutput {
  readonly destination: Target;
  readonly depth: Texture;
  read(previous: boolean, straight: boolean, which?: OutputChoice): Texture;
  dispose(): void;
}

/** Draws one layer, by running its passes in order for each of its views: to the canvas, or to textures. */
export class Frame implements Versioned {
  readonly device: Device;
  readonly inputs: Inputs;
  readonly passes: AddOns<Frame, Pass>;
  readonly mainView = new View();
  /** The view, the target and the size that are being drawn. Without a target, that is the canvas. */
  view = this.mainView;
  target: Target | undefined;
  width = 0;
  height = 0;
  pixelRatio = 1;
  /** Each pass adds its own. */
  drawCalls = 0;
  /** Counts calls of `draw`. */
  version = 0;
  programs: readonly PassProgram[] = NONE;
  output: FrameOutput | undefined;
  /** For an effect, the frame whose output is its input. */
  before: Frame | undefined;
  /** The frames whose textures this one samples, and the subset from which it reads the previous tick's. */
  sampled: readonly Frame[] = NONE;
  sampledLate: ReadonlySet<Frame> | undefined;
  /** The other inputs whose change calls for a redraw, such as the clock or a video. */
  follows: ReadonlySet<Versioned> = new Set();
  /** The clock's frame when the layer first drew, so that a simulation always starts from its own frame 0. */
  firstFrame: number | undefined;
  /** The layer's `membersVersion` that the passes are up to date with. */
  groupedAt = -1;
  #tools?: DrawTools;
  #isUnbounded = false;

  constructor(
    readonly context: FrameContext,
    readonly layer: Layer,
  ) {
    ({ device: this.device, inputs: this.inputs } = context);
    this.passes = new AddOns<Frame, Pass>(PASSES, this, layer.node.owner, (caught) => {
      // In WebKit a lost context makes null objects, and then throws when it is handed one.
      if (this.device.isLost) throw caught;
      layer.regroup();
      layer.node.markDirty(Change.Redraw);
    });
  }

  /** Whether a pass that serves a tag is running. */
  get hasAddedPass(): boolean {
    return this.passes.all.some((pass) => 'tag' in pass.constructor);
  }

  /** For a pass that serves a tag. The frame is not drawn until they have loaded. */
  get tools(): DrawTools {
    return (this.#tools ??= new TOOLS.module!.DrawTools(this));
  }

  /** The clock's frame, counted from when the layer first drew. */
  get age(): number {
    return this.inputs.clock.frame - (this.firstFrame ?? 0);
  }

  /** Brings the passes up to date with the layer. Returns whether they were not. */
  regroup(): boolean {
    const { layer, passes } = this;
    if (passes.follow(this.context.scene.objects, layer)) layer.regroup();
    if (this.groupedAt === layer.membersVersion) return false;
    this.groupedAt = layer.membersVersion;
    passes.run((pass) => pass.regroup?.());
    this.programs = passes.all.flatMap(({ programs = NONE }) => programs);
    if (this.hasAddedPass) layer.node.owner.require(TOOLS, Readiness.Blocking);
    return true;
  }

  /** Readies the passes, and fills `sampled` and `follows`. The programs must be finished. */
  prepare(): void {
    this.passes.run((pass) => pass.prepare?.());
    const sampled = new Set<Frame>();
    const follows = new Set(this.passes.all.flatMap(({ follows = NONE }) => follows));
    this.#isUnbounded = false;
    for (const { isDrawable, isUnbounded, uniforms, textures } of this.programs) {
      if (!isDrawable) continue;
      this.#isUnbounded ||= isUnbounded;
      for (const binding of uniforms) binding.follows?.forEach((input) => follows.add(input));
      for (const { source } of textures) {
        if (source && !(source instanceof Frame)) follows.add(source);
        else if (source && !source.layer.node.reworksPicture) sampled.add(source);
      }
    }
    this.sampled = [...sampled];
    this.follows = follows;
  }

  /** Draws to a render target, or with none to the canvas. Returns the number of draw calls. */
  draw(target: Target | undefined, background: Color | undefined): number {
    let views: ViewSpec[] = [{ camera: this.layer.camera }];
    this.version++;
    this.drawCalls = 0;
    this.passes.run((pass) => {
      if (!pass.addViews) return;
      const added = [...views];
      pass.addViews(added);
      if (!added.length || added.some(({ camera }) => camera && !camera.aim))
        throw new Diagnostic('invalid-value', "expected views whose camera is a camera's node.");
      views = added;
    });
    this.drawView(this.mainView, views.shift()!.camera, target, background);
    if (views.length || this.#tools) this.tools.drawInsets(views);
    return this.drawCalls;
  }

  drawView(view: View, camera: Viewpoint | undefined, target: Target | undefined, background?: Color): void {
    const { layer, passes } = this;
    this.view = view;
    this.target = target;
    (camera ?? layer.space)?.aim(view, layer, this.width / this.height, this.#isUnbounded);
    let isCovered: boolean | undefined;
    passes.run((pass) => (pass.begin?.(), (isCovered ||= pass.coversTarget)));
    this.bindTarget();
    if (!isCovered) this.device.clear(background);
    passes.run((pass) => (target?.beforePass?.(pass), pass.draw?.()));
  }

  /** Directs drawing to the frame's target again. */
  bindTarget(): void {
    this.device.drawTo(this.target, this.width, this.height);
  }

  /** Frees all of the frame's GPU resources. They are rebuilt if it is drawn again. */
  release(): void {
    this.rest();
    this.passes.dispose();
    this.programs = NONE;
    this.groupedAt = -1;
  }

  /** Frees the render targets and whatever else only drawing needs, but keeps the programs. */
  rest(): void {
    this.output?.dispose();
    this.#tools?.dispose();
    this.passes.run((pass) => pass.rest?.());
    this.firstFrame = undefined;
  }
}
