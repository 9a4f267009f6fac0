import { warning } from '../../diagnostics/diagnostic.js';
import { Target } from '../../gpu/targets.js';
import { Frame, type FrameOutput } from '../../kernel/frame/frame.js';
import type { NodeDiagnostic, PassProgram, TextureBinding } from '../../kernel/frame/pass.js';
import type { CanvasNode } from '../../kernel/graph/canvas-node.js';
import type { Viewpoint } from '../../kernel/graph/layer.js';
import { View } from '../../kernel/graph/view.js';
import { NONE, sameItems } from '../../support/collections.js';
import type { Versioned } from '../../support/identity.js';
import type { Color } from '../../values/color.js';
import type { MeshObject } from '../mesh/index.js';
import { BorrowedViewpoint } from './borrowed-viewpoint.js';
import {
  borrowsCamera,
  dependsOn,
  isCube,
  isMirror,
  namedCameraOf,
  showsSurroundings,
  surroundingsOf,
} from './camera-texture.js';
import { mirrorMeshOf } from './mirror-plane.js';
import type { TexturePass } from '../texture/index.js';

const NO_MIRROR = warning(
  'missing-mesh',
  'camera="mirror" needs a mesh to reflect in. Put the texture inside a <gl-mesh shape="plane">.',
);

/** For a view that has been aimed already. */
const AIMED: Viewpoint = { aim: () => undefined };

/** Stands among a frame's programs for the textures that its surroundings read, so that those are drawn first. */
class BorrowedInputs implements PassProgram {
  readonly isFinished = true;
  readonly isCompiling = false;
  readonly isDrawable = true;
  readonly isUnbounded = false;
  readonly mayUseBlending = true;
  readonly uniforms = NONE;
  textures: readonly TextureBinding[] = NONE;

  finish(): boolean {
    return true;
  }
}

/** Gives a texture with `camera` its viewpoint. If the texture is empty, it also draws the scene around it there. */
export class CameraPass implements TexturePass, Versioned {
  static readonly order = -1;

  static isWanted({ layer }: Frame): unknown {
    return borrowsCamera(layer);
  }

  readonly #inputs = new BorrowedInputs();
  programs: readonly PassProgram[] = NONE;
  follows: readonly Versioned[] = NONE;
  #home!: Frame;
  #hasDrawnHome = false;
  #mirror?: MeshObject;
  #viewpoint!: BorrowedViewpoint;
  /** The textures of the surroundings that cannot be shown here, and what they read as meanwhile. */
  #unseen: readonly Frame[] = NONE;
  #blank?: Target;
  readonly #probe = new View();
  #sight: number[] = [];
  #version = 0;

  constructor(private readonly frame: Frame) {}

  /** Counts changes of the view. A camera that is hidden, or in another canvas, is in no layer that would count them. */
  get version(): number {
    const { layer, width, height } = this.frame;
    const probe = this.#probe;
    this.#viewpoint.aim(probe, layer, width / height);
    const sight = [...probe.view, ...probe.projection, ...(this.#background ?? NONE)];
    if (!sameItems(this.#sight, sight)) this.#version++;
    this.#sight = sight;
    return this.#version;
  }

  /** Of the textures that show their surroundings, a cube can be seen in any other, and any in a mirror. */
  get lateness(): number {
    const { layer } = this.frame;
    return !showsSurroundings(layer) ? 0 : isCube(layer) ? 1 : isMirror(layer) ? 3 : 2;
  }

  get #background(): Color | undefined {
    return (this.#home.layer.node as Partial<CanvasNode>).background;
  }

  /** Runs after each walk of the tree, which gives the layer its own camera back. */
  setElements(): void {
    const { frame } = this;
    const { layer, context } = frame;
    if (!borrowsCamera(layer) || !context.scene.layers.includes(layer)) return;
    const named = namedCameraOf(layer);
    const ofCamera =
      !showsSurroundings(layer) &&
      context.scene.layers.find(({ members }) => members.some(({ node }) => node === named));
    const home = ofCamera ? context.frameOf(ofCamera.node) : surroundingsOf(frame);
    if (home !== this.#home) this.#leaveHome();
    this.#home = home;
    this.#mirror = isMirror(layer) ? mirrorMeshOf(layer.node, home.layer) : undefined;
    layer.camera = this.#viewpoint = new BorrowedViewpoint(frame, home, this.#mirror);
    this.programs = showsSurroundings(layer) ? [this.#inputs] : NONE;
    layer.regroup();
  }

  prepare(): void {
    const { frame } = this;
    const home = this.#home;
    this.follows = [this];
    if (!showsSurroundings(frame.layer)) return;
    // Another mirror's picture is right only from the real camera, and two views that showed each other would never rest.
    const cannotShow = ({ layer }: Frame): boolean =>
      isMirror(layer) ||
      (showsSurroundings(layer) && (isCube(layer) ? isCube(frame.layer) : !isMirror(frame.layer)));
    this.#unseen = home.sampled.filter((other) => other === home || dependsOn(other, cannotShow));
    this.#inputs.textures = home.programs
      .flatMap(({ isDrawable, textures }) => (isDrawable ? textures : NONE))
      .filter(({ source }) => source instanceof Frame && !this.#unseen.includes(source));
    this.follows = [this, home.layer, ...home.follows];
  }

  draw(): void {
    const { frame } = this;
    if (showsSurroundings(frame.layer) && this.#viewpoint.hasSight) this.#drawSurroundings();
    else if (isMirror(frame.layer)) frame.device.clear(this.#background);
  }

  diagnostics(): Iterable<NodeDiagnostic> {
    const { layer } = this.frame;
    return isMirror(layer) && !this.#mirror ? [[layer.node, NO_MIRROR]] : NONE;
  }

  rest(): void {
    this.#blank?.dispose();
    this.#blank = undefined;
  }

  hostDisconnected(): void {
    this.#leaveHome();
    this.rest();
  }

  /** The passes of the surroundings keep a draw list for each view that they have drawn. */
  #leaveHome(): void {
    if (this.#hasDrawnHome) this.#home.passes.run((pass) => pass.rest?.());
    this.#hasDrawnHome = false;
  }

  #drawSurroundings(): void {
    const { frame } = this;
    const { device } = frame;
    const home = this.#home;
    const { view, target, width, height, pixelRatio, drawCalls } = home;
    this.#hasDrawnHome = true;
    const blank = (this.#blank ??= new Target(device, { width: 1, height: 1, format: 'rgba8' }));
    device.drawTo(blank, 1, 1);
    device.clear(this.#background);
    blank.finish();
    const outputs = this.#unseen.map(({ output }) => output);
    for (const other of this.#unseen)
      other.output = Object.create(other.output ?? null, { read: { value: () => blank } }) as FrameOutput;
    try {
      Object.assign(home, { width: frame.width, height: frame.height, pixelRatio: frame.pixelRatio });
      home.drawView(frame.view, AIMED, frame.target, this.#background);
      frame.drawCalls += home.drawCalls - drawCalls;
    } finally {
      Object.assign(home, { view, target, width, height, pixelRatio, drawCalls });
      this.#unseen.forEach((other, index) => (other.output = outputs[index]));
    }
  }
}
