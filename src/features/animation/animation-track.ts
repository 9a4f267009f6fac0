import type { AttributeSpec } from '../../kernel/element/attributes.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import { Change, type SceneNode } from '../../kernel/graph/node.js';
import type { Keyframes } from './keyframes.js';
import type { Timing } from './timing.js';

/** One `<gl-animate>`, ready to play. */
export interface ScheduledAnimation {
  keyframes: Keyframes;
  timing: Timing;
  /** The time on the canvas's clock at which the delay ends. */
  start: number;
}

/** Takes over one field of an element's node for the animations of that attribute. The element keeps its own value. */
export class Track {
  /** In document order. */
  animations: ScheduledAnimation[] = [];
  readonly #node: SceneNode & Record<string, unknown>;
  #shown?: Keyframes;
  #progress = NaN;

  constructor(
    readonly element: GlElement,
    readonly spec: AttributeSpec,
  ) {
    this.#node = element.node as SceneNode & Record<string, unknown>;
    (element.covered ??= {})[spec.key] = this.#node[spec.key];
  }

  /** Shows the last clip that has started, or else the first. Returns whether any has yet to end. */
  play(time: number, skipsToEnd: boolean): boolean {
    const { animations, spec } = this;
    let animation = animations[0];
    let isUnfinished = false;
    for (let i = 0; i < animations.length; i++) {
      const { start, timing } = animations[i];
      if (time >= start || (skipsToEnd && timing.end < Infinity)) animation = animations[i];
      if (time - start < timing.end) isUnfinished = true;
    }
    const { keyframes, timing, start } = animation;
    const progress = timing.progressAt(skipsToEnd && timing.end < Infinity ? timing.end : time - start);
    if (progress === this.#progress && keyframes === this.#shown) return isUnfinished;
    this.#node[spec.key] = keyframes.at(progress);
    // A line is rebuilt when it first gets a width, and not for each new one.
    this.#node.markDirty(this.#shown ? spec.change & ~Change.Shape : spec.change);
    this.#shown = keyframes;
    this.#progress = progress;
    return isUnfinished;
  }

  release(): void {
    const { key, change } = this.spec;
    const covered = this.element.covered!;
    this.#node[key] = covered[key];
    Reflect.deleteProperty(covered, key);
    this.#node.markDirty(change);
  }
}
