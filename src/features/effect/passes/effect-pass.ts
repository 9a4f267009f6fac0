import { halfFloatsOrBytes } from '../../../gpu/floats.js';
import { ScreenProgram } from '../../../gpu/screen-program.js';
import { Target } from '../../../gpu/targets.js';
import type { Texture } from '../../../gpu/textures.js';
import type { FillValues } from '../../../kernel/frame/draw-tools.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import type { Pass } from '../../../kernel/frame/pass.js';
import type { View } from '../../../kernel/graph/view.js';
import { getOrAdd } from '../../../support/collections.js';
import type { TextureFormat } from '../../../values/sampling.js';
import { chainedPassOf, type ChainedPass } from '../../texture/index.js';
import type { EffectNode } from '../effect-node.js';
import { EXCESS_PASS, type ExcessPass } from './excess-pass.js';
import { DIMMED_EXCESS } from './glsl/picture.js';

/** A pass whose effect moves light about, and so has an excess of its own to hand on. */
export interface ExcessGiver {
  excessAfter(): Texture | undefined;
}

/** What the passes of effects share: their inputs, and cached shaders and targets. */
export abstract class EffectPass implements Pass {
  protected readonly node: EffectNode;
  readonly #programs = new Map<string, ScreenProgram>();
  readonly #targets = new Map<string, Target>();
  readonly #used = new Set<string>();

  constructor(protected readonly frame: Frame) {
    this.node = frame.layer.node as EffectNode;
  }

  /** Effects are sized by this, so that they look the same at any canvas size and pixel ratio. */
  protected get shorterSide(): number {
    return Math.min(this.frame.width, this.frame.height);
  }

  protected get floats(): TextureFormat {
    return halfFloatsOrBytes(this.frame.device);
  }

  rest(): void {
    this.#used.clear();
    this.freeUnused();
  }

  hostDisconnected(): void {
    this.rest();
    for (const program of this.#programs.values()) program.dispose();
  }

  /** The values of `EFFECT_PICTURE`, to read the picture of a frame. */
  protected pictureValues(from = this.frame.before!): FillValues {
    const source = from.output!.read(false, false);
    return { source, isPremultiplied: +source.isPremultiplied, isLast: +!this.frame.target };
  }

  /** The values of `EFFECT_LIGHT`: a frame's picture, and the excess that goes with it. */
  protected lightValues(from = this.frame.before!): FillValues {
    const picture = this.pictureValues(from);
    let isRepainted = false;
    for (let giver: Frame | undefined = from; giver; giver = giver.before) {
      const pass: (ChainedPass & Partial<ExcessGiver>) | undefined = chainedPassOf(giver);
      const excess = giver.before
        ? pass?.excessAfter?.()
        : (giver.passes.get(EXCESS_PASS) as ExcessPass | undefined)?.excess;
      if (excess && !isRepainted) return { ...picture, excess };
      if (excess) {
        const earlier = giver.output!.read(false, false);
        const values = { ...picture, excess, earlier, wasPremultiplied: +earlier.isPremultiplied };
        return {
          ...picture,
          excess: this.fill(this.target('dimmed', 1, this.floats, excess), DIMMED_EXCESS, values),
        };
      }
      isRepainted ||= !pass?.isBuiltIn;
    }
    return { ...picture, excess: this.target('no excess', Infinity) };
  }

  /** The values of `EFFECT_DEPTH`. */
  protected depthValues(): FillValues {
    const { output, mainView } = this.frame.context.sceneFrame;
    const { projection, isOrthographic, eye } = mainView;
    // With no camera, the eye is not at the origin of the view.
    const offset = projection[14] - (isOrthographic ? viewDepth(mainView, eye) * projection[10] : 0);
    return {
      depth: output!.depth,
      lens: [projection[0], projection[5], projection[10], offset],
      isFlat: +isOrthographic,
    };
  }

  /** A target with a texel for each `stride` pixels of `size`, each way. The same name gives the same target. */
  protected target(
    name: string,
    stride = 1,
    format: TextureFormat = 'rgba8',
    size: Pick<Texture, 'width' | 'height'> = this.frame,
  ): Target {
    const [width, height] = [size.width, size.height].map((side) => Math.max(1, Math.ceil(side / stride)));
    let target = this.#targets.get(name);
    this.#used.add(name);
    if (target?.width === width && target.height === height) return target;
    target?.dispose();
    this.#targets.set(name, (target = new Target(this.frame.device, { width, height, format })));
    return target;
  }

  /** Frees the targets that nothing has asked for since the last call. */
  protected freeUnused(): void {
    for (const [name, target] of this.#targets)
      if (!this.#used.has(name) && this.#targets.delete(name)) target.dispose();
    this.#used.clear();
  }

  /** Runs a shader at every texel of a target. With none, that is the canvas. */
  protected fill<To extends Target | undefined>(to: To, glsl: string, values: FillValues): To {
    const { frame } = this;
    const { width, height } = to ?? frame;
    const program = getOrAdd(
      this.#programs,
      glsl,
      () => new ScreenProgram(frame.device, glsl, ['clamp', 'clamp'], 'linear'),
    );
    frame.device.drawTo(to, width, height);
    program.check(values);
    program.draw(values.source as Texture, values);
    frame.drawCalls++;
    return to;
  }
}

/** How far in front of a view's origin a point is. */
export const viewDepth = ({ view }: View, point: ArrayLike<number>): number =>
  -(view[2] * point[0] + view[6] * point[1] + view[10] * point[2] + view[14]);
