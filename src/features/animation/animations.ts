import { asDiagnostic } from '../../diagnostics/diagnostic.js';
import type { CanvasController, CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { isGlElement, ownerOf } from '../../kernel/element/contents.js';
import { fireSoon } from '../../kernel/element/fire-soon.js';
import { closestCanvas } from '../../kernel/element/flat-tree.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import type { AttributeSpec } from '../../kernel/graph/attribute.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { getOrAdd, sameItems } from '../../support/collections.js';
import { wrappedBy } from '../mesh/index.js';
import type { AnimateNode } from './animate-node.js';
import { findAttribute, readKeyframes } from './animation-reading.js';
import { Track, type ScheduledAnimation } from './animation-track.js';
import { Timing } from './timing.js';

type AnimateElement = GlElement & { readonly node: AnimateNode };

/** What is known of one `<gl-animate>`. */
interface Entry {
  readonly element: AnimateElement;
  readonly parent: GlElement;
  /** The clock's time when the animation was switched on. */
  begin: number;
  /** The clock's time at which its last run ends, and whether the last frame showed that end. */
  end?: number;
  isOver?: boolean;
  /** The attributes that `good` was last read from. */
  source: unknown[];
  good?: { spec: AttributeSpec; own: unknown; keyframes: ScheduledAnimation['keyframes'] };
}

/** Which canvas's clock drives each animated attribute. A shader that several canvases name must follow only one. */
const drivers = new WeakMap<GlElement, Map<string, { track: Track; driver: Animations }>>();

/** A node in `<gl-defs>` is not in use until something names it by id. */
function isInUse(node: SceneNode | undefined): boolean {
  return !node || !!node.renderObject?.isNamed || (!node.onlyDefines && isInUse(node.parent));
}

/** The element whose attribute an animation drives. A wrapper may have none yet. */
function targetOf(element: AnimateElement): GlElement | undefined {
  const host = element.parentElement;
  const isForWrapper = host?.shadowRoot && !isGlElement(host) && !element.assignedSlot;
  return isForWrapper ? wrappedBy(host) : ownerOf(element.node.parent!);
}

/** Plays the animations of one canvas. Loaded on first use. */
class Animations implements CanvasController {
  static readonly tag = 'gl-animate';
  /** Ahead of the controllers that read attributes, such as the one that poses models. */
  static readonly order = 0;

  #entries: Entry[] = [];
  #tracks: Track[] = [];
  #timings = new Map<string, Timing>();
  #run: number;

  constructor(private readonly session: CanvasSession) {
    this.#run = session.inputs.clock.run;
  }

  setElements(elements: readonly AnimateElement[]): void {
    const { time, frame } = this.session.inputs.clock;
    const before = new Map(this.#entries.map((entry) => [entry.element, entry]));
    this.#entries = elements
      .filter(({ node }) => node.parent && isInUse(node))
      .flatMap((element) => {
        const parent = targetOf(element);
        if (!parent) return [];
        const entry = before.get(element);
        // An animation that is added while the clock runs starts at that moment, as a CSS animation does.
        return entry?.parent === parent ? entry : { element, parent, begin: frame ? time : 0, source: [] };
      });
    for (const { element } of this.#entries) before.delete(element);
    for (const element of before.keys()) element.report('values');
    this.#arrange();
  }

  hostUpdate(): void {
    const { inputs, skipsToEnd } = this.session;
    const { time, run } = inputs.clock;
    if (run !== this.#run) for (const entry of this.#entries) entry.begin = 0;
    if (run !== this.#run || this.#entries.some(hasNewOwnValue)) this.#arrange();
    this.#run = run;

    for (const track of this.#tracks) if (track.play(time, skipsToEnd)) this.session.requestTick();
  }

  hostUpdated(): void {
    const { inputs, skipsToEnd } = this.session;
    for (const entry of this.#entries) {
      const { element, end = Infinity } = entry;
      const isOver = skipsToEnd ? end < Infinity : inputs.clock.time >= end;
      if (isOver && !entry.isOver) fireSoon(element, 'gl-finish');
      entry.isOver = isOver;
    }
  }

  /** Sorts the animations into one track for each attribute, and gives back the attributes that have none left. */
  #arrange(): void {
    const timings = new Map<string, Timing>();
    for (const track of this.#tracks) track.animations = [];
    for (const entry of this.#entries) {
      read(entry);
      const { element, parent, begin, good } = entry;
      if (!good) continue;
      const { node } = element;
      const key = Timing.keyOf(node);
      const timing = getOrAdd(timings, key, () => this.#timings.get(key) ?? new Timing(node));
      entry.end = begin + node.delay + timing.end;
      this.#trackOf(parent, good.spec)?.animations.push({
        keyframes: good.keyframes,
        timing,
        start: begin + node.delay,
      });
    }
    this.#timings = timings;
    for (const track of this.#tracks) {
      if (track.animations.length) continue;
      drivers.get(track.element)!.delete(track.spec.key);
      track.release();
    }
    this.#tracks = this.#tracks.filter(({ animations }) => animations.length);
  }

  #trackOf(parent: GlElement, spec: AttributeSpec): Track | undefined {
    const byKey = getOrAdd(drivers, parent, () => new Map());
    const held = byKey.get(spec.key);
    if (held?.driver === this) return held.track;
    // An element that has moved here is taken over at once, since its old canvas may not draw again for a while.
    if (held && closestCanvas(parent) !== this.session.element) return undefined;
    if (held) held.driver.#drop(held.track);
    const track = new Track(parent, spec);
    this.#tracks.push(track);
    byKey.set(spec.key, { track, driver: this });
    return track;
  }

  #drop(track: Track): void {
    this.#tracks = this.#tracks.filter((other) => other !== track);
    track.release();
  }
}

function hasNewOwnValue({ parent, good }: Entry): boolean {
  return !!good && parent.ownValues(good.spec.key)[good.spec.key] !== good.own;
}

/** Reads an animation's values again if they may have changed. A mistake leaves it with the last that were good. */
function read(entry: Entry): void {
  const { element, parent } = entry;
  const { node } = element;
  const source = [node.attribute, node.from, node.to, node.values];
  if (entry.good && sameItems(source, entry.source) && !hasNewOwnValue(entry)) return;
  entry.source = source;
  try {
    const spec = findAttribute(node, parent);
    const own = parent.ownValues(spec.key)[spec.key];
    entry.good = { spec, own, keyframes: readKeyframes(node, spec, own) };
    element.report('values');
  } catch (caught) {
    element.report('values', asDiagnostic(caught));
    const { good } = entry;
    if (good) good.own = parent.ownValues(good.spec.key)[good.spec.key];
  }
}

export default { controllers: { animations: Animations } };
