import { isShadertoy, outline } from '../../../glsl/outline.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import type { CanvasNode } from '../../../kernel/graph/canvas-node.js';
import type { TextureFormat } from '../../../values/sampling.js';
import type { Material } from '../../material/index.js';
import { chainedPassOf, effectBindingsOf } from '../sampling/effect-inputs.js';
import { TextureNode } from '../texture-node.js';
import { targetsOf, type Readers, type SavedFrames } from './frame-targets.js';

/** What a drawn texture must remember to carry on in another context. */
export interface SavedStep {
  frames: SavedFrames;
  firstFrame: number | undefined;
  tick: number;
  run: number;
}

/** Whether a shader works in pixel coordinates, and so may keep state in particular texels that must not be scaled. */
export function addressesTexels({ layer }: Frame): boolean {
  const fragment = (layer.fullScreen as Material | undefined)?.code?.fragment;
  const parsed = fragment && outline(fragment);
  return (
    !!parsed && (isShadertoy(parsed) || parsed.words.has('gl_FragCoord') || parsed.words.has('texelFetch'))
  );
}

/** Runs a layer that draws to textures, on the frames when something that it reads has changed. */
export class OffscreenStep {
  readers!: Readers;
  format!: TextureFormat;
  #tick: number;
  #run: number;
  #drawnFrom = '';
  #fittedTo = '';

  constructor(
    readonly frame: Frame,
    private readonly canvas: CanvasNode,
  ) {
    ({ frame: this.#tick, run: this.#run } = frame.inputs.clock);
  }

  /** Readies the targets for the clock's frame. Every step does this before any draws, since they read one another. */
  advance(): void {
    const { frame, canvas, format } = this;
    const { clock } = frame.inputs;
    const { node, fullScreen } = frame.layer;
    const { readsPrevious, readsStraight, readsDepth } = this.readers;
    if (clock.run !== this.#run) {
      frame.firstFrame = undefined;
      if (readsPrevious) this.#forgetTargets();
    } else if (clock.frame !== this.#tick) {
      targetsOf(frame).swap();
    }
    ({ frame: this.#tick, run: this.#run } = clock);

    const isCanvas = node === canvas;
    const isFilled = fullScreen ?? node.reworksPicture;
    const needs = {
      width: frame.width,
      height: frame.height,
      format,
      isScene: isCanvas || !isFilled,
      antialias: canvas.antialias && !isFilled && format === 'rgba8',
      isReadStraight: readsStraight && !(isCanvas && canvas.background[3] === 1),
      isDepthRead: readsDepth,
      keepsPrevious: readsPrevious,
    };
    const key = [...Object.values(needs), targetsOf(frame).key, Object.values(this.readers)].join();
    if (key === this.#fittedTo) return;
    this.#fittedTo = key;
    this.#drawnFrom = '';
    targetsOf(frame).fit(needs, !addressesTexels(frame));
  }

  /** Forces a draw on the next frame, even if no input has changed. */
  invalidate(): void {
    this.#drawnFrom = '';
  }

  /** Returns the number of draw calls. */
  draw(): number {
    const { frame, canvas } = this;
    const { clock } = frame.inputs;
    // Versions only grow, so their sum changes when any does. The rest of `from` changes when the set of inputs does.
    let inputs = frame.before ? frame.before.version + frame.context.sceneFrame.version : 0;
    for (const input of frame.follows) inputs += input.version;
    for (const other of frame.sampled)
      inputs += frame.sampledLate?.has(other) ? clock.version : other.version;
    if (this.readers.readsPrevious) inputs += clock.version;
    const from = `${inputs} ${frame.layer.version} ${frame.sampledLate?.size}`;
    if (from === this.#drawnFrom) return 0;
    this.#drawnFrom = from;
    if (frame.layer.node instanceof TextureNode && frame.programs.some(({ isDrawable }) => isDrawable))
      frame.firstFrame ??= clock.frame;
    for (const { source } of effectBindingsOf(frame)) chainedPassOf(source)?.readyFor?.(frame);
    const targets = targetsOf(frame);
    if (targets.draw) return targets.draw(frame);
    const calls = frame.draw(
      targets.destination,
      frame.layer.node === canvas ? canvas.background : undefined,
    );
    targets.finish();
    return calls;
  }

  save(): SavedStep {
    return {
      frames: targetsOf(this.frame).save(),
      firstFrame: this.frame.firstFrame,
      tick: this.#tick,
      run: this.#run,
    };
  }

  restore({ frames, firstFrame, tick, run }: SavedStep): void {
    this.#forgetTargets();
    targetsOf(this.frame).restore(frames);
    this.frame.firstFrame = firstFrame;
    this.#tick = tick;
    this.#run = run;
  }

  #forgetTargets(): void {
    targetsOf(this.frame).dispose();
    this.#fittedTo = '';
  }
}
