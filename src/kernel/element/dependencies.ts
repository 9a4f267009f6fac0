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

/** Each reads something on the page that can change with no event, when a canvas is asked for its present state. */
export const pageReaders = new Set<(canvas: Element) => void>();

interface DependencyOwner extends Element {
  readonly node: SceneNode;
  /** Asks for another round. */
  scheduleResolve(): void;
  baseOf(key: string): string;
}

/**
 * What an element has outside its own attributes: files, other elements and text. In each round the element asks
 * for all that it needs, and gets what is there so far. Any change brings another round, and whatever was not asked
 * for again is let go. So the last `src` always wins, and earlier loads abort.
 */
export class Dependencies {
  /** Something asked for in this round has yet to arrive. */
  isWaiting = false;
  /** What was found wrong in this round. */
  problems: Diagnostic[] = [];
  #held = new Map<unknown, Hold>();
  #heldBefore = new Map<unknown, Hold>();
  /** A file has arrived that `gl-load` has yet to tell of. */
  #hasLoaded = false;

  constructor(readonly owner: DependencyOwner) {}

  get #hasFailed(): boolean {
    return this.problems.some(({ code }) => code === 'load-failed');
  }

  /** If anything did not load, lets go of all that it holds, so that the next round asks anew. */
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

  /** Runs one part of a round, whose problem need not stop the others. */
  attempt<Value>(part: () => Value): Value | undefined {
    try {
      return part();
    } catch (caught) {
      this.problems.push(toDiagnostic(caught));
      return undefined;
    }
  }

  /**
   * Keeps something going for as long as each round asks for it. `scheduleResolve` brings another round. Each hold has its
   * own, since two may listen to one target, or wait for one load.
   */
  hold<Kind extends Hold>(key: unknown, start: (scheduleResolve: () => void) => Kind): Kind {
    const hold =
      this.#held.get(key) ?? this.#heldBefore.get(key) ?? start(() => this.owner.scheduleResolve());
    this.#held.set(key, hold);
    return hold as Kind;
  }

  /** The element with an id. A missing one is only suspect, since it may appear later. */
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

  /** Follows what an element contains. Returns whether all of that is there: in a page that streams in, it may not be. */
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

  /** A part of the library, once it has been fetched. Throws if that failed. */
  chunk<Module>(chunk: Chunk<Module>): Module | undefined {
    return chunk.module ?? this.#join(`part ${chunk.purpose}`, () => chunk.load()).load.value;
  }

  /** A part that gives the owner a value. The canvas draws nothing new until it is there. */
  chunkBeforeDrawing<Module>(chunk: Chunk<Module>): Module | undefined {
    const module = this.chunk(chunk);
    const { node } = this.owner;
    if (!module)
      this.hold(node, () => (unreadyNodes.add(node), { release: () => unreadyNodes.delete(node) }));
    return module;
  }

  /** What a loader gives, once it has. Equal keys load once for the whole page. Throws if it failed. */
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
