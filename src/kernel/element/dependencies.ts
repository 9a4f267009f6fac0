import { Diagnostic, toDiagnostic, warning } from '../../diagnostics/diagnostic.js';
import type { Chunk } from '../../support/chunk.js';
import { unreadyNodes, type SceneNode } from '../graph/node.js';
import { fire } from './element-diagnostics.js';
import { isBeingParsed } from './flat-tree.js';
import { findById, idScopes, keyOf, watchRoots } from './id-watch.js';
import { joinLoad, type Load, type Loader } from './loads.js';

interface Hold {
  release(): void;
}

/** Callbacks that poll page state which changes with no event. They run when a canvas is asked to be up to date. */
export const pageReaders = new Set<(canvas: Element) => void>();

interface DependencyOwner extends Element {
  readonly node: SceneNode;
  /** Schedules another round of `Dependencies`. */
  scheduleResolve(): void;
  baseOf(key: string): string;
}

/**
 * An element's external dependencies: files, chunks, other elements and their text. In each round the element asks for
 * all that it needs, and gets what has arrived so far. Any change schedules another round, which releases whatever is
 * not asked for again. So the last `src` always wins, and earlier loads abort.
 */
export class Dependencies {
  /** Something asked for in this round has yet to arrive. */
  isWaiting = false;
  /** The diagnostics of this round. */
  problems: Diagnostic[] = [];
  #held = new Map<unknown, Hold>();
  #heldBefore = new Map<unknown, Hold>();
  /** A file has arrived, and `gl-load` has yet to fire for it. */
  #hasLoaded = false;

  constructor(readonly owner: DependencyOwner) {}

  get #hasFailed(): boolean {
    return this.problems.some(({ code }) => code === 'load-failed');
  }

  /** If any load failed, releases every dependency, so that the next round starts afresh. */
  retry(): void {
    if (!this.#hasFailed) return;
    this.round(() => undefined);
    this.owner.scheduleResolve();
  }

  round(ask: (deps: Dependencies) => void): void {
    this.#heldBefore = this.#held;
    this.#held = new Map();
    this.isWaiting = false;
    this.problems = [];
    this.attempt(() => ask(this));
    if (this.#hasFailed) {
      this.hold('online', () => {
        const retry = (): void => this.retry();
        addEventListener('online', retry);
        return { release: () => removeEventListener('online', retry) };
      });
    }
    for (const [key, hold] of this.#heldBefore) if (!this.#held.has(key)) hold.release();
    this.#heldBefore.clear();
    if (this.isWaiting) return;
    if (this.#hasLoaded && this.#held.size && this.problems.every(({ isWarning }) => isWarning))
      queueMicrotask(() => fire(this.owner, 'gl-load'));
    this.#hasLoaded = false;
  }

  /** Runs one step of a round. An error becomes a diagnostic, and does not stop the other steps. */
  attempt<Value>(step: () => Value): Value | undefined {
    try {
      return step();
    } catch (caught) {
      this.problems.push(toDiagnostic(caught));
      return undefined;
    }
  }

  /**
   * Keeps a subscription alive for as long as every round asks for its key. Each hold gets its own `scheduleResolve`
   * closure, since two holds may listen to one target, or wait for one load.
   */
  hold<Kind extends Hold>(key: unknown, start: (scheduleResolve: () => void) => Kind): Kind {
    const hold =
      this.#held.get(key) ?? this.#heldBefore.get(key) ?? start(() => this.owner.scheduleResolve());
    this.#held.set(key, hold);
    return hold as Kind;
  }

  /** The element with an id. A missing element is only a warning, since it may appear later. */
  element(id: string): Element | undefined {
    const scopes = idScopes(this.owner);
    const key = `#${id} ${scopes.map(keyOf).join()}`;
    this.hold(key, (scheduleResolve) => ({
      release: watchRoots(key, scopes, () => findById(scopes, id), scheduleResolve),
    }));
    const found = findById(scopes, id);
    const hint = /\.\w+$/.test(id) ? ' A file goes in the src of an element, such as <gl-texture>.' : '';
    if (!found) this.problems.push(warning('missing-reference', `no element has the id "${id}" yet.${hint}`));
    return found ?? undefined;
  }

  /** The element with an id, which must have one of these tags. */
  elementOfKind<Tag extends keyof HTMLElementTagNameMap>(
    attribute: string,
    id: string,
    ...tags: Tag[]
  ): HTMLElementTagNameMap[Tag] | undefined {
    const found = this.element(id);
    if (!found || tags.includes(found.localName as Tag))
      return found as HTMLElementTagNameMap[Tag] | undefined;
    throw new Diagnostic(
      'wrong-reference',
      `${attribute}="#${id}" names a <${found.localName}>; expected a <${tags.join('> or <')}>.`,
    );
  }

  /** Watches an element's content. Returns whether the content is complete: in a streaming page, it may not be. */
  hasAllOf(element: Element): boolean {
    this.hold(element, (scheduleResolve) => {
      const observer = new MutationObserver(scheduleResolve);
      observer.observe(element, {
        subtree: true,
        childList: true,
        characterData: true,
        attributeFilter: ['type', 'src'],
      });
      return { release: () => observer.disconnect() };
    });
    if (!isBeingParsed(element)) return true;
    const key = `parsing ${keyOf(element)}`;
    this.hold(key, (scheduleResolve) => {
      const { ownerDocument } = element;
      const stop = watchRoots(key, [ownerDocument], () => isBeingParsed(element), scheduleResolve);
      ownerDocument.addEventListener('readystatechange', scheduleResolve);
      return {
        release: () => (stop(), ownerDocument.removeEventListener('readystatechange', scheduleResolve)),
      };
    });
    this.isWaiting = true;
    return false;
  }

  /** A chunk's module, once it has loaded. Throws if the fetch failed. */
  chunk<Module>(chunk: Chunk<Module>): Module | undefined {
    return chunk.module ?? this.#join(`chunk ${chunk.purpose}`, () => chunk.load()).load.value;
  }

  /** Like `chunk`, but the canvas draws no new frame until the chunk has loaded. */
  chunkBeforeDrawing<Module>(chunk: Chunk<Module>): Module | undefined {
    const module = this.chunk(chunk);
    const { node } = this.owner;
    if (!module)
      this.hold(node, () => (unreadyNodes.add(node), { release: () => unreadyNodes.delete(node) }));
    return module;
  }

  /** A loader's result, once it has arrived. Equal keys share one load across the page. Throws if the load failed. */
  load<Value>(key: string, loader: Loader<Value>): Value | undefined {
    const hold = this.#join(`load ${key}`, loader);
    const { value } = hold.load;
    this.#hasLoaded ||= value !== undefined && !hold.hasArrived;
    hold.hasArrived = value !== undefined;
    return value;
  }

  #join<Value>(key: string, loader: Loader<Value>): { load: Load<Value>; hasArrived: boolean } {
    const hold = this.hold(key, (scheduleResolve) => {
      const { load, leave } = joinLoad(key, loader, scheduleResolve);
      return { load, release: leave, hasArrived: false };
    });
    if (hold.load.problem) throw hold.load.problem;
    if (hold.load.value === undefined) this.isWaiting = true;
    return hold;
  }
}
