import { quat } from 'gl-matrix';
import type { GlElement } from '../../kernel/element/gl-element.js';
import type { AttributeSpec } from '../../kernel/graph/attribute.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { getOrAdd } from '../../support/collections.js';
import type { Vector3 } from '../../values/parsers.js';
import { animatedKeys, changeOnEachFrame, uncover } from './covering.js';
import type { Keyframes } from './keyframes.js';
import type { Timing } from './timing.js';
import { quaternionOf } from './turns.js';

/** One `<gl-animate>`, ready to play. */
export interface ScheduledAnimation {
  keyframes: Keyframes;
  timing: Timing;
  /** The time on the canvas's clock at which the delay ends. */
  start: number;
}

const turned = (start: quat, rotation: Vector3): quat => quat.multiply([], quaternionOf({ rotation }), start);

/** Enough steps to land on each of up to seven keyframes, and near any more. */
const STEPS = Array.from({ length: 61 }, (_, step) => step / 60);

/** Takes over one field of an element's node for the animations of that attribute. The element keeps its own value. */
export class Track {
  /** In document order. */
  animations: ScheduledAnimation[] = [];
  readonly #node: SceneNode & Record<string, unknown>;
  #shown?: Keyframes;
  #progress = NaN;
  /** The node's fields that the track writes. An animated `rotation` is composed with the node's own `quaternion`. */
  readonly #keys: string[];
  #ownQuaternion: unknown;
  #stops?: { of: ScheduledAnimation[]; positions: Vector3[] };

  constructor(
    readonly element: GlElement,
    readonly spec: AttributeSpec,
  ) {
    this.#node = element.node as SceneNode & Record<string, unknown>;
    this.#keys = spec.key === 'rotation' ? [spec.key, 'quaternion'] : [spec.key];
    for (const key of this.#keys) {
      const own = element.ownValues(key)[key];
      (element.covered ??= {})[key] = own;
      getOrAdd(animatedKeys, element, () => new Set()).add(key);
    }
    if (spec.key === 'position') Object.assign(this.#node, { stops: () => this.#findStops() });
  }

  /** Shows the last animation that has started, or else the first. Returns whether any has yet to end. */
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
    const own = spec.key === 'rotation' ? this.element.covered?.quaternion : undefined;
    if (progress === this.#progress && keyframes === this.#shown && own === this.#ownQuaternion)
      return isUnfinished;
    const value = (this.#node[spec.key] = keyframes.at(progress));
    if (own ?? this.#ownQuaternion) this.#node.quaternion = own && turned(own as quat, value as Vector3);
    this.#ownQuaternion = own;
    this.#node.markDirty(this.#shown ? changeOnEachFrame(spec) : spec.change);
    if (keyframes !== this.#shown) this.element.animationStarted?.(spec.key);
    this.#shown = keyframes;
    this.#progress = progress;
    return isUnfinished;
  }

  release(): void {
    if (this.spec.key === 'position') this.#node.stops = undefined;
    for (const key of this.#keys) {
      uncover(this.element, key);
      animatedKeys.get(this.element)!.delete(key);
    }
    this.#node.markDirty(this.spec.change);
  }

  /** For `<gl-ground>`: where each animation of a position ends, or everywhere that an endless one goes. */
  #findStops(): Vector3[] {
    const { animations } = this;
    if (this.#stops?.of === animations) return this.#stops.positions;
    const positions = animations.flatMap(({ keyframes, timing }) =>
      (timing.end < Infinity ? [timing.progressAt(timing.end)] : STEPS).map((progress): Vector3 => [
        ...(keyframes.at(progress) as Vector3),
      ]),
    );
    // The node shares the array that `at` has just overwritten.
    this.#shown?.at(this.#progress);
    this.#stops = { of: animations, positions };
    return positions;
  }
}
