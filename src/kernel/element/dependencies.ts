import { Diagnostic, toDiagnostic, warning } from '../../diagnostics/diagnostic.js';
import type { Chunk } from '../chunk.js';
import { Readiness } from '../graph/node.js';
import { definitionOf } from './define.js';
import { fire } from './element-diagnostics.js';
import { isA, isBeingParsed } from './flat-tree.js';
import { findById, idScopes, keyOf, watchRoots } from './id-watch.js';
import { joinLoad, type Load, type Loader } from './loads.js';

interface Hold {
  release(): void;
}

interface DependencyOwner extends Element {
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
  /** The `Readiness` that this round gives the element. */
  readiness: number = Readiness.Ready;
  /** The diagnostics of this round. */
  problems: Diagnostic[] = [];
  #held = new Map<unknown, Hold>();
  #heldBefore = new Map<unknown, Hold>();
  /** A file has arrived, and `gl-load` has yet to fire for it. */
  #hasLoaded = false;

  constructor(readonly owner: DependencyOwner) {}

  /** Something asked for in this round has yet to arrive. */
  get isWaiting(): boolean {
    return this.readiness > Readiness.Ready;
  }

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
    this.readiness = Readiness.Ready;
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

  /** Says that something which the element needs has yet to arrive. */
  wait(readiness: number = Readiness.Loading): void {
    this.readiness = Math.max(this.readiness, readiness);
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
      release: watchRoots(key, scopes, () => findById(scopes, id), scheduleResolve, id),
    }));
    const found = findById(scopes, id);
    const hint = /\.\w+$/.test(id) ? ' A file goes in the src of an element, such as <gl-texture>.' : '';
    if (!found) this.problems.push(warning('missing-reference', `no element has the id "${id}" yet.${hint}`));
    const definition = found && definitionOf(found);
    return !found || (definition && !this.chunk(definition, Readiness.Blocking)) ? undefined : found;
  }

  /** The element with an id, which must have one of these tags. */
  elementOfKind<Tag extends keyof HTMLElementTagNameMap>(
    attribute: string,
    id: string,
    ...tags: Tag[]
  ): HTMLElementTagNameMap[Tag] | undefined {
    const found = this.element(id);
    if (!found || tags.some((tag) => isA(found, tag))) return found as HTMLElementTagNameMap[Tag] | undefined;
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
    this.wait();
    return false;
  }

  /** A chunk's module, once it has loaded. Until then the element has this `Readiness`. Throws if the fetch failed. */
  chunk<Module>(chunk: Chunk<Module>, readiness?: number): Module | undefined {
    return chunk.module ?? this.#join(`chunk ${chunk.purpose}`, () => chunk.load(), readiness).load.value;
  }

  /** A loader's result, once it has arrived. Equal keys share one load across the page. Throws if the load failed. */
  load<Value>(key: string, loader: Loader<Value>): Value | undefined {
    const hold = this.#join(`load ${key}`, loader);
    const { value } = hold.load;
    this.#hasLoaded ||= value !== undefined && !hold.hasArrived;
    hold.hasArrived = value !== undefined;
    return value;
  }

  #join<Value>(
    key: string,
    loader: Loader<Value>,
    readiness?: number,
  ): { load: Load<Value>; hasArrived: boolean } {
    const hold = this.hold(key, (scheduleResolve) => {
      const { load, leave } = joinLoad(key, loader, scheduleResolve);
      return { load, release: leave, hasArrived: false };
    });
    if (hold.load.problem) throw hold.load.problem;
    if (hold.load.value === undefined) this.wait(readiness);
    return hold;
  }
}
