import { asDiagnostic } from '../../diagnostics/diagnostic.js';
import { elementClass } from '../../kernel/element/contents.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import { specsOf, type AttributeSpec } from '../../kernel/graph/attribute.js';
import { Change, type SceneNode } from '../../kernel/graph/node.js';
import { getOrAdd, NONE } from '../../support/collections.js';
import { sameNumbers } from '../../values/parsers.js';
import {
  changeOnEachFrame,
  isAnimated,
  Keyframes,
  kindOf,
  slerpBetween,
  uncover,
  type Turn,
} from '../animation/index.js';
import type { TransitionTiming } from './transition-timing.js';

type Fields = Record<string, unknown>;

/** One value on its way to the element's own. */
interface Run {
  goal: unknown;
  keyframes: Pick<Keyframes, 'at'>;
  timing: TransitionTiming;
  since: number;
}

/** A vector is changed in place, so what was shown is kept as a copy. */
const copyOf = (value: unknown): unknown => (Array.isArray(value) ? [...value] : value);

const isSame = (a: unknown, b: unknown): boolean =>
  a === b || (Array.isArray(a) && Array.isArray(b) && sameNumbers(a, b));

const NEEDS_MORE_THAN_A_FRAME = Change.Structure | Change.Resources | Change.Dependency;

const specsByClass = new WeakMap<object, AttributeSpec[]>();

function easable(specs: readonly AttributeSpec[], node: Fields): AttributeSpec[] {
  const together = (node.easedTogether ?? NONE) as readonly string[];
  const eased = specs.filter(
    ({ key, parse, change }) =>
      (kindOf(parse) ?? key === 'quaternion') &&
      !(change & NEEDS_MORE_THAN_A_FRAME) &&
      !together.includes(key),
  );
  // A quaternion starts from the `rotation` that was shown, so it comes before that is updated.
  return eased.sort((a, b) => +(b.key === 'quaternion') - +(a.key === 'quaternion'));
}

/** Eases the values of one element. Meanwhile the element keeps its own values in `covered`, as under an animation. */
export class Easer {
  timing: TransitionTiming | undefined;
  /** The node's changes since the last update, if it had any. Only the values that cause those may have new goals. */
  edits: number | undefined;
  readonly #node: SceneNode & Fields;
  readonly #specs: AttributeSpec[];
  /** By key, the value in the last frame. */
  readonly #shown: Fields = {};
  readonly #runs = new Map<AttributeSpec, Run>();

  constructor(readonly element: GlElement) {
    const node = (this.#node = element.node as SceneNode & Fields);
    const { Node } = elementClass(element);
    this.#specs = getOrAdd(specsByClass, Node, () => easable(specsOf(Node), node));
    for (const { key } of this.#specs) this.#shown[key] = copyOf(node[key]);
  }

  get isRunning(): boolean {
    return this.#runs.size > 0;
  }

  /** Shows the values for `now`, in seconds. Returns whether the last of its transitions has just ended. */
  update(now: number, skipsToEnd: boolean): boolean {
    const { element, edits } = this;
    const node = this.#node;
    let hasEnded = false;
    for (const spec of edits === undefined ? this.#runs.keys() : this.#specs) {
      const { key, change } = spec;
      let run = this.#runs.get(spec);
      if (!run && change && !(change & edits!)) continue;
      const own = element.ownValues(key)[key];
      if (element.covered && isAnimated(element, key)) this.#runs.delete(spec);
      else if (!run && isSame(own, this.#shown[key])) continue;
      else {
        const isNew = !run || run.goal !== own;
        if (isNew) run = this.#start(spec, own, now);
        const isEasing = run && !skipsToEnd && now - run.since < run.timing.end;
        if (isNew) this.#noteHome(key, !!isEasing);
        if (run && isEasing) {
          node[key] = run.keyframes.at(run.timing.progressAt(now - run.since));
          node.markDirty(changeOnEachFrame(spec));
        } else {
          this.#end(spec);
          hasEnded ||= !!run;
        }
      }
      this.#shown[key] = copyOf(node[key]);
    }
    this.edits = undefined;
    return hasEnded && !this.isRunning;
  }

  dispose(): void {
    for (const spec of this.#runs.keys()) if (!isAnimated(this.element, spec.key)) this.#end(spec);
    this.#noteHome('position', false);
  }

  /** `<gl-ground>` stays under the place that a transition took a node from, until it is resized or placed at once. */
  #noteHome(key: string, isEasing: boolean): void {
    const node = this.#node;
    if (key === 'position' && isEasing) node.home ??= this.#shown.position;
    else if (node.home && (key === 'position' || key === 'scale')) {
      node.home = undefined;
      node.markDirty(Change.Transform);
    }
  }

  #start(spec: AttributeSpec, goal: unknown, since: number): Run | undefined {
    const { timing, element } = this;
    const keyframes = timing && this.#wayTo(spec, goal);
    if (!keyframes) return undefined;
    const run = { goal, keyframes, timing, since };
    (element.covered ??= {})[spec.key] = goal;
    this.#runs.set(spec, run);
    return run;
  }

  /** There is no way from or to a value that is not set, but `rotation` stands in for a `quaternion`. */
  #wayTo({ key, parse }: AttributeSpec, goal: unknown): Run['keyframes'] | undefined {
    const from = this.#shown[key];
    if (key === 'quaternion') {
      const { rotation } = this.element.ownValues('rotation');
      return slerpBetween(this.#shown as Fields & Turn, { rotation, quaternion: goal } as Turn);
    }
    try {
      return from === undefined || goal === undefined
        ? undefined
        : new Keyframes(kindOf(parse)!, [from, goal]);
    } catch (caught) {
      // A value that is stored unread may be wrong. Whatever uses it reports that.
      asDiagnostic(caught);
      return undefined;
    }
  }

  #end(spec: AttributeSpec): void {
    if (this.#runs.delete(spec)) uncover(this.element, spec.key);
    this.#node.markDirty(spec.change);
  }
}
