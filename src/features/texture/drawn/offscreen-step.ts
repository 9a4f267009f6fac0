import { isShadertoy, outline } from '../../../glsl/outline.js';
import type { Pass } from '../../../kernel/frame/pass.js';
import type { CanvasNode } from '../../../kernel/graph/canvas-node.js';
import type { TextureFormat } from '../../../values/sampling.js';
import { TextureNode } from '../texture-node.js';
import type { SavedFrames } from './pass-targets.js';

/** How the other passes read this one. */
export interface Readers {
  readsPrevious: boolean;
  readsStraight: boolean;
  readsDepth: boolean;
  readsMipmaps: boolean;
}

/** What a drawn texture must remember to carry on in another context. */
export interface SavedStep {
  frames: SavedFrames | undefined;
  firstFrame: number | undefined;
  frame: number;
  run: number;
}

/** Whether a shader works in pixel coordinates, and so may keep state in particular texels that must not be scaled. */
export function addressesTexels({ layer }: Pass): boolean {
  const fragment = layer.fullScreen?.code?.fragment;
  const parsed = fragment && outline(fragment);
  return (
    !!parsed && (isShadertoy(parsed) || parsed.words.has('gl_FragCoord') || parsed.words.has('texelFetch'))
  );
}

/** Runs a pass that draws to textures, on the frames when something that it reads has changed. */
export class OffscreenStep {
  readers!: Readers;
  format!: TextureFormat;
  #frame: number;
  #run: number;
  #drawnFrom = '';
  #fittedTo = '';

  constructor(
    readonly pass: Pass,
    private readonly canvas: CanvasNode,
  ) {
    ({ frame: this.#frame, run: this.#run } = pass.inputs.clock);
  }

  /** Readies the targets for the clock's frame. Every step does this before any draws, since they read one another. */
  advance(): void {
    const { pass, canvas, format } = this;
    const { clock } = pass.inputs;
    const { node, fullScreen } = pass.layer;
    const { readsPrevious, readsStraight, readsDepth } = this.readers;
    if (clock.run !== this.#run) {
      pass.firstFrame = undefined;
      if (readsPrevious) this.#forgetTargets();
    } else if (clock.frame !== this.#frame) {
      pass.targets.swap();
    }
    ({ frame: this.#frame, run: this.#run } = clock);

    const isCanvas = node === canvas;
    const needs = {
      width: pass.width,
      height: pass.height,
      format,
      isScene: isCanvas || !fullScreen,
      antialias: canvas.antialias && !fullScreen && format === 'rgba8',
      isReadStraight: readsStraight && !(isCanvas && canvas.background[3] === 1),
      isDepthRead: readsDepth,
      keepsPrevious: readsPrevious,
    };
    const key = Object.values(needs).join();
    if (key === this.#fittedTo) return;
    this.#fittedTo = key;
    this.#drawnFrom = '';
    pass.targets.fit(needs, !addressesTexels(pass));
  }

  /** Forces a draw on the next frame, even if no input has changed. */
  invalidate(): void {
    this.#drawnFrom = '';
  }

  /** Returns the number of draw calls. */
  draw(): number {
    const { pass, canvas } = this;
    const { clock } = pass.inputs;
    // Versions only grow, so their sum changes when any does. The rest of `from` changes when the set of inputs does.
    let inputs = pass.before ? pass.before.version + pass.scenePass.version : 0;
    for (const input of pass.follows) inputs += input.version;
    for (const other of pass.sampled) inputs += pass.readsPreviousOf(other) ? clock.version : other.version;
    if (this.readers.readsPrevious) inputs += clock.version;
    const from = `${inputs} ${pass.layer.version} ${pass.sampledLate.size}`;
    if (from === this.#drawnFrom) return 0;
    this.#drawnFrom = from;
    if (pass.layer.node instanceof TextureNode && pass.batches.all.some((batch) => batch.isDrawable))
      pass.firstFrame ??= clock.frame;
    const calls = pass.draw(
      pass.targets.destination,
      pass.layer.node === canvas ? canvas.background : undefined,
    );
    pass.targets.finish();
    return calls;
  }

  save(): SavedStep {
    return {
      frames: this.pass.targets.save(),
      firstFrame: this.pass.firstFrame,
      frame: this.#frame,
      run: this.#run,
    };
  }

  restore({ frames, firstFrame, frame, run }: SavedStep): void {
    this.#forgetTargets();
    if (frames) this.pass.targets.restore(frames);
    this.pass.firstFrame = firstFrame;
    this.#frame = frame;
    this.#run = run;
  }

  #forgetTargets(): void {
    this.pass.targets.dispose();
    this.#fittedTo = '';
  }
}
