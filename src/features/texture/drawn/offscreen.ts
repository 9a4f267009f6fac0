import { asDiagnostic } from '../../../diagnostics/diagnostic.js';
import { checkPixels } from '../../../diagnostics/pixel-limit.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import type { FrameSize, Offscreen } from '../../../kernel/frame/renderer.js';
import type { CanvasNode } from '../../../kernel/graph/canvas-node.js';
import type { SceneNode } from '../../../kernel/graph/node.js';
import { MAP_SAMPLER } from '../../material/index.js';
import type { TexturePass } from './texture-pass.js';
import { chainedPassOf, effectBindingsOf } from '../sampling/effect-inputs.js';
import { TextureNode } from '../texture-node.js';
import { settleFormat } from './drawn-format.js';
import { targetsOf } from './frame-targets.js';
import { addressesTexels, OffscreenStep, type SavedStep } from './offscreen-step.js';
import { scaledSize } from './scaled-size.js';
import { amongEffects, orderTextures } from './texture-order.js';

/** The state of a scene's simulations, apart from any context. */
type SavedState = Map<SceneNode, SavedStep>;

/** How many frames a simulation is run ahead under reduced motion, to give a still picture: one second's worth. */
const SETTLING_FRAMES = 60;

/** A texture that shows the scene around it comes after those that the scene reads, wherever it is in the document. */
const latenessOf = ({ passes }: Frame): number =>
  Math.max(0, ...passes.all.map((pass: TexturePass) => pass.lateness ?? 0));

/** Runs the layers of one renderer that draw to textures: all but the last. */
export class OffscreenFrames implements Offscreen {
  /** In the order of drawing. */
  #steps: OffscreenStep[] = [];

  constructor(private readonly canvas: CanvasNode) {}

  get targetCount(): number {
    return this.#steps.reduce((sum, { frame }) => sum + targetsOf(frame).textureCount, 0);
  }

  get isSimulating(): boolean {
    return this.#steps.some(({ readers }) => readers.readsPrevious);
  }

  /** Sorts layers from document order into draw order, and decides what each must keep for the layers that read it. */
  plan(frames: readonly Frame[], sceneFrame: Frame): Frame[] {
    const textures = orderTextures(
      frames
        .filter(({ layer }) => layer.node instanceof TextureNode)
        .sort((a, b) => latenessOf(a) - latenessOf(b)),
      sceneFrame.inputs.clock,
    );
    const effects = frames.filter(
      (frame) =>
        !this.canvas.isPresented &&
        frame.layer.node.reworksPicture &&
        frame.layer.node.parent === this.canvas &&
        (frame.hasAddedPass || chainedPassOf(frame)?.isBuiltIn || frame.programs[0]?.isDrawable),
    );
    const chain = [sceneFrame, ...effects];
    for (const frame of frames) frame.before = chain[chain.indexOf(frame) - 1];
    const order = amongEffects(textures, chain);
    for (const frame of frames) if (!order.includes(frame)) frame.rest();
    const bindings = order.flatMap(({ programs }) => programs.flatMap((program) => program.textures));

    const hasAuthorsEffect = effects.some(
      (effect) => effect.hasAddedPass || !chainedPassOf(effect)?.isBuiltIn,
    );
    const readsDepth = order.some(
      (frame) =>
        chainedPassOf(frame)?.readsDepth ?? effectBindingsOf(frame).some(({ input }) => input === 'depth'),
    );

    order.at(-1)!.output?.dispose();
    this.#steps = order.slice(0, -1).map((frame) => {
      const step = this.#steps.find((old) => old.frame === frame) ?? new OffscreenStep(frame, this.canvas);
      const isScene = frame === sceneFrame;
      step.readers = targetsOf(frame).readers = {
        readsPrevious: order.some((other) => !!other.sampledLate?.has(frame)),
        readsStraight: isScene
          ? hasAuthorsEffect
          : bindings.some(({ source, name }) => source === frame && name !== MAP_SAMPLER),
        readsDepth: isScene && readsDepth,
        readsMipmaps: bindings.some(({ source, sampler }) => source === frame && sampler.filter === 'mipmap'),
        filtersLayers:
          (frame.layer.node as Partial<TextureNode>).type !== '2d' &&
          bindings.some(({ source, sampler }) => source === frame && sampler.filter !== 'nearest'),
      };
      step.format = settleFormat(frame, step.readers);
      if (frame.before) step.invalidate();
      return step;
    });
    return order;
  }

  sizeOf(frame: Frame, size: FrameSize): FrameSize {
    const { node } = frame.layer;
    // The last effect fills the canvas, and its own pass enlarges what it drew.
    if (node.reworksPicture)
      return this.#steps.some((step) => step.frame === frame) ? scaledSize(frame, size) : size;
    if (!(node instanceof TextureNode)) return size;
    const scaled = scaledSize(frame, size);
    const aspect = size.width / size.height;
    const width = node.width ?? (node.height ? Math.ceil(node.height * aspect) : scaled.width);
    const height = node.height ?? (node.width ? Math.ceil(node.width / aspect) : scaled.height);
    const pixelRatio = (node.width ?? node.height) ? 1 : scaled.pixelRatio;
    const layered = targetsOf(frame).sizeFor?.({ width, height, pixelRatio });
    if (layered) return layered;
    try {
      checkPixels(width, height, frame.device.largestSide);
      node.owner.report('size');
      return { width, height, pixelRatio };
    } catch (caught) {
      node.owner.report('size', asDiagnostic(caught));
      return { width: frame.width || size.width, height: frame.height || size.height, pixelRatio };
    }
  }

  isTiedTo(size: FrameSize, other: FrameSize): boolean {
    return this.#steps.some(({ frame, readers }) => {
      if (!readers.readsPrevious || !addressesTexels(frame)) return false;
      const [changed, present] = [other, size].map((canvas) => this.sizeOf(frame, canvas));
      return changed.width !== present.width || changed.height !== present.height;
    });
  }

  draw(): number {
    const steps = this.#steps;
    const clock = steps[0]?.frame.inputs.clock;
    let calls = this.#drawFirst(steps.length);
    if (!clock?.isHeld) return calls;
    // A simulation's first frame is often blank, so run it on. Layers after the feedback draw only the last frame.
    const simulating = steps.findLastIndex(({ readers }) => readers.readsPrevious) + 1;
    const age = Math.min(
      ...steps.flatMap(({ frame, readers }) =>
        readers.readsPrevious && frame.firstFrame !== undefined ? frame.age : [],
      ),
    );
    for (let tick = age + 1; tick <= SETTLING_FRAMES; tick++) {
      clock.tick();
      calls += this.#drawFirst(tick < SETTLING_FRAMES ? simulating : steps.length);
    }
    return calls;
  }

  save(): SavedState {
    return new Map(this.#steps.map((step) => [step.frame.layer.node, step.save()]));
  }

  restore(saved: SavedState | undefined): void {
    for (const step of this.#steps) {
      const state = saved?.get(step.frame.layer.node);
      if (state) step.restore(state);
    }
  }

  #drawFirst(count: number): number {
    let calls = 0;
    for (const step of this.#steps) step.advance();
    for (let i = 0; i < count; i++) calls += this.#steps[i].draw();
    return calls;
  }
}
