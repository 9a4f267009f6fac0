import { asDiagnostic } from '../../../diagnostics/diagnostic.js';
import { checkPixels } from '../../../diagnostics/limits.js';
import type { Target } from '../../../gpu/targets.js';
import type { Pass } from '../../../kernel/frame/pass.js';
import type { FrameSize } from '../../../kernel/frame/renderer.js';
import type { CanvasNode } from '../../../kernel/graph/canvas-node.js';
import type { SceneNode } from '../../../kernel/graph/node.js';
import { MAP_SAMPLER } from '../../material/glsl/program-options.js';
import { TextureNode } from '../texture-node.js';
import { settleFormat } from './drawn-format.js';
import { addressesTexels, OffscreenStep, type SavedStep } from './offscreen-step.js';
import { orderTextures } from './texture-order.js';

/** The state of a scene's simulations, apart from any context. */
export type SavedState = Map<SceneNode, SavedStep>;

/** How many frames a simulation is run ahead under reduced motion, to give a still picture: one second's worth. */
const SETTLING_FRAMES = 60;

/** Runs the passes of one renderer that draw to textures: all but the last. */
export class Offscreen {
  /** In the order of drawing. */
  #steps: OffscreenStep[] = [];

  constructor(private readonly canvas: CanvasNode) {}

  get targetCount(): number {
    return this.#steps.reduce((sum, { pass }) => sum + pass.targets.textureCount, 0);
  }

  /** The render target of a drawn texture, if it has one. */
  targetOf(texture: TextureNode): Target | undefined {
    return this.#steps.find(({ pass }) => pass.layer.node === texture)?.pass.targets.destination;
  }

  /** Whether some pass reads a previous frame. */
  get isSimulating(): boolean {
    return this.#steps.some(({ readers }) => readers.readsPrevious);
  }

  /** Sorts passes from document order into draw order, and decides what each must keep for the passes that read it. */
  plan(passes: readonly Pass[], scenePass: Pass): Pass[] {
    const textures = orderTextures(
      passes.filter(({ layer }) => layer.node instanceof TextureNode),
      scenePass.inputs.clock,
    );
    const effects = passes.filter(
      (pass) =>
        pass.isEffect && pass.layer.node.parent === this.canvas && pass.batches.fullScreen?.isDrawable,
    );
    const chain = [scenePass, ...effects];
    chain.forEach((pass, index) => (pass.before = chain[index - 1]));
    const order = [...textures, ...chain];
    for (const pass of passes) if (!order.includes(pass)) pass.rest();
    const bindings = order.flatMap(({ batches }) => batches.all.flatMap((batch) => batch.textures));

    order.at(-1)!.targets.dispose();
    this.#steps = order.slice(0, -1).map((pass) => {
      const step = this.#steps.find((old) => old.pass === pass) ?? new OffscreenStep(pass, this.canvas);
      const isScene = pass === scenePass;
      step.readers = {
        readsPrevious: textures.some((other) => other.readsPreviousOf(pass)),
        readsStraight:
          isScene || bindings.some(({ source, name }) => source === pass && name !== MAP_SAMPLER),
        readsDepth: isScene && bindings.some(({ isDepth }) => isDepth),
        readsMipmaps: bindings.some(({ source, sampler }) => source === pass && sampler.filter === 'mipmap'),
      };
      step.format = settleFormat(pass, step.readers);
      if (pass.isEffect) step.invalidate();
      return step;
    });
    return order;
  }

  /** The size that a pass draws at, on a canvas of the size given. */
  sizeOf(pass: Pass, size: FrameSize): FrameSize {
    const { node } = pass.layer;
    if (!(node instanceof TextureNode)) return size;
    const aspect = size.width / size.height;
    const width = node.width ?? (node.height ? Math.ceil(node.height * aspect) : size.width);
    const height = node.height ?? (node.width ? Math.ceil(node.width / aspect) : size.height);
    const pixelRatio = (node.width ?? node.height) ? 1 : size.pixelRatio;
    try {
      checkPixels(width, height, pass.device.largestSide);
      node.owner.report('size');
      return { width, height, pixelRatio };
    } catch (caught) {
      node.owner.report('size', asDiagnostic(caught));
      return { width: pass.width || size.width, height: pass.height || size.height, pixelRatio };
    }
  }

  /** Whether a simulation that keeps its state in particular texels would change size between two canvas sizes. */
  isTiedTo(size: FrameSize, other: FrameSize): boolean {
    return this.#steps.some(({ pass, readers }) => {
      if (!readers.readsPrevious || !addressesTexels(pass)) return false;
      const [changed, present] = [other, size].map((canvas) => this.sizeOf(pass, canvas));
      return changed.width !== present.width || changed.height !== present.height;
    });
  }

  /** Returns the number of draw calls. */
  draw(): number {
    const steps = this.#steps;
    const clock = steps[0]?.pass.inputs.clock;
    let calls = this.#drawFirst(steps.length);
    if (!clock?.isHeld) return calls;
    // A simulation's first frame is often blank, so run it on. Passes after the feedback draw only the last frame.
    const simulating = steps.findLastIndex(({ readers }) => readers.readsPrevious) + 1;
    const age = Math.min(
      ...steps.flatMap(({ pass, readers }) =>
        readers.readsPrevious && pass.firstFrame !== undefined ? pass.frame : [],
      ),
    );
    for (let frame = age + 1; frame <= SETTLING_FRAMES; frame++) {
      clock.tick();
      calls += this.#drawFirst(frame < SETTLING_FRAMES ? simulating : steps.length);
    }
    return calls;
  }

  save(): SavedState {
    return new Map(this.#steps.map((step) => [step.pass.layer.node, step.save()]));
  }

  restore(saved: SavedState | undefined): void {
    for (const step of this.#steps) {
      const state = saved?.get(step.pass.layer.node);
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
