import { AnimateNode } from './animate-node.js';
import type { NodeKind } from '../../kernel/graph/node.js';
import { Chunk } from '../../support/chunk.js';
import { keyword, text, type NumberInput, type TextInput, type VectorInput } from '../../values/parsers.js';
import { duration, easing, repeatCount, seconds, unread } from '../../values/timing.js';
import { attribute } from '../../kernel/element/attributes.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';

const ANIMATIONS = new Chunk('animation', () => import('./animations.js'));

/**
 * Animates one attribute of its parent on the canvas's clock: a number, a vector or a colour. The parent keeps its own
 * value, and shows it again when this is removed or hidden.
 *
 * @tag gl-animate
 */
export class GlAnimate extends GlElement {
  /** @internal */
  static readonly tag = 'gl-animate';
  /** @internal */
  static readonly Node = AnimateNode;
  /** @internal */
  readonly node = new AnimateNode(this);

  /** The name of the parent's attribute, such as `rotation` or `color`. */
  @attribute(text) attribute: TextInput;

  /** The first value. Without it, the parent's own. */
  @attribute(unread) from: VectorInput;

  /** The last value. Without it, the parent's own. */
  @attribute(unread) to: VectorInput;

  /** Evenly spaced values with semicolons between them, in place of `from` and `to`. The property takes an array. */
  @attribute(unread) values: readonly VectorInput[] | TextInput;

  /** How long one run takes, such as `2s` or `500ms`. A bare number is seconds. */
  @attribute(duration, '1s') duration: NumberInput;

  /** How long it waits at its first value. A negative delay starts it part of the way through. */
  @attribute(seconds, '0s') delay: NumberInput;

  /** Any CSS easing. It applies to each whole run. */
  @attribute(easing, 'linear') easing: TextInput;

  /** How many runs: a number, or `infinite` or `indefinite`. After the last it holds its value. */
  @attribute(repeatCount, '1') repeat: NumberInput;

  /** Which way each run goes, as in CSS. */
  @attribute(keyword('normal', 'reverse', 'alternate', 'alternate-reverse'), 'normal')
  direction: 'normal' | 'reverse' | 'alternate' | 'alternate-reverse' | null | undefined;

  /** @internal */
  get parents(): readonly NodeKind[] {
    return ['mesh', 'group', 'model', 'part', 'camera', 'light', 'uniform', 'label', 'canvas'];
  }

  protected override resolve(deps: Dependencies): void {
    this.setBehavior(deps.chunkBeforeDrawing(ANIMATIONS)?.Animations);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-animate': GlAnimate;
  }
}
