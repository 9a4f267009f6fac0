import { asDiagnostic } from '../../diagnostics/diagnostic.js';
import { elementClass } from '../../kernel/element/contents.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import { specsOf, type AttributeSpec } from '../../kernel/graph/attribute.js';
import { Change, type SceneNode } from '../../kernel/graph/node.js';
import { NONE } from '../../support/collections.js';
import { sameNumbers } from '../../values/parsers.js';
import { changeOnEachFrame, isAnimated, Keyframes, kindOf, uncover } from '../animation/index.js';
import type { TransitionTiming } from './transition-timing.js';

type Fields = Record<string, unknown>;

/** One value on its way to the element's own. */
interface Run {
  goal: unknown;
  keyframes: Keyframes;
  timing: TransitionTiming;
  since: number;
}

/** A vector is changed in place, so what was shown is kept as a copy. */
const copyOf = (value: unknown): unknown => (Array.isArray(value) ? [...value] : value);

const isSame = (a: unknown, b: unknown): boolean =>
  a === b || (Array.isArray(a) && Array.isArray(b) && sameNumbers(a, b));

const NEEDS_MORE_THAN_A_FRAME = Change.Structure | Change.Resources | Change.Dependency;

/** Eases the values of one element. Meanwhile the element keeps its own values in `covered`, as under an animation. */
export class Easer {
  timing: TransitionTiming | undefined;
  readonly #node: SceneNode & Fields;
  readonly #specs: AttributeSpec[];
  /** By key, the value in the last frame. */
  readonly #shown: Fields = {};
  readonly #runs = new Map<AttributeSpec, Run>();

  constructor(readonly element: GlElement) {
    const node = (this.#node = element.node as SceneNode & Fields);
    const together = (node.easedTogether ?? NONE) as readonly string[];
    this.#specs = specsOf(elementClass(element).Node).filter(
      ({ key, parse, change }) =>
        kindOf(parse) && !(change & NEEDS_MORE_THAN_A_FRAME) && !together.includes(key),
    );
    for (const { key } of this.#specs) this.#shown[key] = copyOf(node[key]);
  }

  get isRunning(): boolean {
    return this.#runs.size > 0;
  }

  /** Shows the values for `now`, in seconds. Returns whether the last of its transitions has just ended. */
  update(now: number, skipsToEnd: boolean): boolean {
    const { element } = this;
    const node = this.#node;
    let hasEnded = false;
    for (const spec of this.#specs) {
      const { key } = spec;
      const own = element.ownValues(key)[key];
      let run = this.#runs.get(spec);
      if (element.covered && isAnimated(element, key)) this.#runs.delete(spec);
      else if (!run && isSame(own, this.#shown[key])) continue;
      else {
        if (run?.goal !== own) run = this.#start(spec, own, now);
        if (run && !skipsToEnd && now - run.since < run.timing.end) {
          node[key] = run.keyframes.at(run.timing.progressAt(now - run.since));
          node.markDirty(changeOnEachFrame(spec));
        } else {
          this.#end(spec);
          hasEnded ||= !!run;
        }
      }
      this.#shown[key] = copyOf(node[key]);
    }
    return hasEnded && !this.isRunning;
  }

  dispose(): void {
    for (const spec of this.#runs.keys()) if (!isAnimated(this.element, spec.key)) this.#end(spec);
  }

  /** There is no way from or to a value that is not set, so such a change is made at once. */
  #start(spec: AttributeSpec, goal: unknown, since: number): Run | undefined {
    const { timing, element } = this;
    const from = this.#shown[spec.key];
    if (!timing || from === undefined || goal === undefined) return undefined;
    let run: Run;
    try {
      run = { goal, keyframes: new Keyframes(kindOf(spec.parse)!, [from, goal]), timing, since };
    } catch (caught) {
      // A value that is stored unread may be wrong. Whatever uses it reports that.
      asDiagnostic(caught);
      return undefined;
    }
    (element.covered ??= {})[spec.key] = goal;
    this.#runs.set(spec, run);
    return run;
  }

  #end(spec: AttributeSpec): void {
    if (this.#runs.delete(spec)) uncover(this.element, spec.key);
    this.#node.markDirty(spec.change);
  }
}
