import type { Texture } from '../../../gpu/textures.js';
import type { FillValues } from '../../../kernel/frame/draw-tools.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import { Order } from '../../../kernel/frame/pass.js';
import type { FrameSize } from '../../../kernel/frame/renderer.js';
import { effectBindingsOf, scaledSize, type ChainedPass } from '../../texture/index.js';
import { EffectNode } from '../effect-node.js';
import { EffectPass, type ExcessGiver } from './effect-pass.js';
import { AUTHORS_ENLARGED, AUTHORS_LIGHT, authorsResult } from './glsl/authors-effect.js';

const [TO_PICTURE, TO_EXCESS] = [false, true].map(authorsResult);

/**
 * Has an author's shader draw aside, in the high range or at a smaller size, and then brings that to the effect's picture.
 * An effect that only shrinks needs this only if it is the last: otherwise its own target is small.
 */
export class AuthorsEffectPass extends EffectPass implements ChainedPass, ExcessGiver {
  /** After the shader. */
  static readonly order = Order.Blended;

  static isWanted({ layer: { node, fullScreen } }: Frame): unknown {
    return fullScreen && node instanceof EffectNode && !node.type && (node.highRange || node.scale);
  }

  readonly isBuiltIn = false;
  /** The light of the frames that the effect reads, and the version of each that it was made from. */
  readonly #lights = new Map<Frame, { version: number; light: Texture; values: FillValues }>();
  /** The frame's own target and size, while the shader draws aside. */
  #setAside?: Pick<Frame, 'target' | keyof FrameSize>;
  #result?: FillValues;

  /** The effects before this one may have changed places. */
  prepare(): void {
    this.#lights.clear();
  }

  lightOf(frame: Frame): Texture | undefined {
    return this.node.highRange ? this.#lights.get(frame)?.light : undefined;
  }

  readyFor(reader: Frame): void {
    const { before, context } = this.frame;
    if (!this.node.highRange || !before) return;
    const readsScene = effectBindingsOf(reader).some(({ input }) => input === 'scene');
    for (const frame of readsScene ? [context.sceneFrame, before] : [before]) {
      if (this.#lights.get(frame)?.version === frame.version) continue;
      const values = this.lightValues(frame);
      const target = this.target(frame.before ? 'source' : 'scene', 1, this.floats, frame);
      this.#lights.set(frame, {
        version: frame.version,
        light: this.fill(target, AUTHORS_LIGHT, values),
        values,
      });
    }
  }

  excessAfter(): Texture | undefined {
    return this.#result && this.fill(this.target('excess', 1, this.floats), TO_EXCESS, this.#result);
  }

  begin(): void {
    const { frame } = this;
    const { target, width, height, pixelRatio } = frame;
    const { highRange } = this.node;
    this.#result = this.#setAside = undefined;
    if (target && !highRange) return;
    this.readyFor(frame);
    this.#setAside = { target, width, height, pixelRatio };
    if (!target) Object.assign(frame, scaledSize(frame, frame));
    frame.target = highRange ? this.target('light', 1, this.floats) : this.target('small');
  }

  draw(): void {
    const { frame } = this;
    if (!this.#setAside) return;
    const drawn = frame.target!;
    const { target } = Object.assign(frame, this.#setAside);
    if (this.node.highRange)
      this.#result = { ...this.#lights.get(frame.before!)!.values, isLast: +!target, drawn };
    this.fill(target, this.#result ? TO_PICTURE : AUTHORS_ENLARGED, this.#result ?? { isLast: 1, drawn });
  }

  override rest(): void {
    super.rest();
    this.#lights.clear();
  }
}
