// The entry point of the chunk for the `transition` attribute.

import type { CanvasController, CanvasSession } from '../../kernel/canvas/canvas-session.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { fireSoon } from '../../kernel/element/fire-soon.js';
import { closestCanvas } from '../../kernel/element/flat-tree.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import { keyOf } from '../../kernel/element/id-watch.js';
import { getOrAdd, NONE } from '../../support/collections.js';
import { Easer } from './easer.js';
import { parseTransition } from './transition-timing.js';

const easers = new WeakMap<GlElement, Easer>();
const byCanvas = new WeakMap<Element, Set<Easer>>();

const watched = new WeakSet<GlElement>();

/** Wraps this one node's `markDirty`, so that the many nodes that have no transition pay nothing. */
function watchEdits(element: GlElement): void {
  if (watched.has(element)) return;
  watched.add(element);
  const { node } = element;
  const markDirty = node.markDirty.bind(node);
  node.markDirty = (change) => {
    const easer = easers.get(element);
    if (easer) easer.edits = (easer.edits ?? 0) | change;
    markDirty(change);
  };
}

/** Eases an element's values from now on, for as long as each round of its dependencies asks. */
export function follow(element: GlElement, text: string, deps: Dependencies): void {
  const canvas = closestCanvas(element);
  if (!canvas) return;
  const { node } = element;
  const { easer } = deps.hold(`transition ${keyOf(canvas)}`, () => {
    const own = getOrAdd(byCanvas, canvas, () => new Set());
    // What was shown in another canvas is no place to start from.
    easers.get(element)?.dispose();
    const fresh = new Easer(element);
    easers.set(element, fresh);
    own.add(fresh);
    watchEdits(element);
    const release = (): void => {
      own.delete(fresh);
      if (easers.get(element) !== fresh) return;
      easers.delete(element);
      fresh.dispose();
      Object.assign(node, { timing: undefined });
    };
    return { easer: fresh, release };
  });
  Object.assign(node, { timing: (easer.timing = parseTransition(text)) });
}

/** Runs the transitions of one canvas. They go by real time, as CSS's do, and so run on a paused canvas too. */
class Transitions implements CanvasController {
  /** Ahead of the controllers that read attributes, such as the one that poses models. */
  static readonly order = 0;

  readonly #ended = new Set<Element>();
  #isRunning = false;
  #hasDrawn: boolean;

  constructor(private readonly session: CanvasSession) {
    this.#hasDrawn = session.display.hasPicture;
  }

  hostUpdate(): void {
    const now = performance.now() / 1000;
    const skips = this.session.skipsTransitions || !this.#hasDrawn;
    this.#isRunning = false;
    for (const easer of byCanvas.get(this.session.element) ?? NONE) {
      if (easer.edits === undefined && !easer.isRunning) continue;
      if (easer.update(now, skips) && this.#hasDrawn) this.#ended.add(easer.element);
      this.#isRunning ||= easer.isRunning;
    }
  }

  hostUpdated(): void {
    this.#hasDrawn = true;
    for (const element of this.#ended) fireSoon(element, 'gl-finish');
    this.#ended.clear();
    if (this.#isRunning) this.session.requestUpdate();
  }
}

export default { controllers: { transitions: Transitions } };
