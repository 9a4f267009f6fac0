import { getOrAdd } from '../../support/collections.js';
import { nextId } from '../../support/identity.js';
import { closestCanvas } from './flat-tree.js';

interface Watch {
  /** Reads the watched value, which is compared with `seen`. */
  look(): unknown;
  seen: unknown;
  listeners: Set<() => void>;
}

const watches = new Map<string, Watch>();
const keys = new WeakMap<object, number>();
let observer: MutationObserver | undefined;

export const keyOf = (thing: object): number => getOrAdd(keys, thing, nextId);

function lookAgain(): void {
  for (const watch of watches.values()) {
    const seen = watch.look();
    if (seen === watch.seen) continue;
    watch.seen = seen;
    for (const listener of watch.listeners) listener();
  }
}

/** Calls the listener when a mutation under `roots` changes the result of `look`. Equal keys share one watch. */
export function watchRoots(
  key: string,
  roots: Node[],
  look: () => unknown,
  listener: () => void,
): () => void {
  const watch = getOrAdd(watches, key, () => {
    observer ??= new MutationObserver(lookAgain);
    for (const root of roots)
      observer.observe(root, { subtree: true, childList: true, attributeFilter: ['id'] });
    return { look, seen: look(), listeners: new Set<() => void>() };
  });
  watch.listeners.add(listener);
  return () => {
    watch.listeners.delete(listener);
    if (!watch.listeners.size) watches.delete(key);
    if (!watches.size) observer?.disconnect();
  };
}

/** Where an element's id references are looked up, in order: its canvas, its root, the canvas's root, the document. */
export function idScopes(element: Element): ParentNode[] {
  const canvas = closestCanvas(element) ?? element;
  return [
    ...new Set([canvas, element.getRootNode(), canvas.getRootNode(), element.ownerDocument]),
  ] as ParentNode[];
}

export function findById(scopes: ParentNode[], id: string): Element | null {
  for (const scope of scopes) {
    const found = id ? scope.querySelector(`#${CSS.escape(id)}`) : null;
    if (found) return found;
  }
  return null;
}
