import { getOrAdd } from '../../support/collections.js';
import { nextId } from '../../support/identity.js';
import { closestCanvas } from './flat-tree.js';

interface Watch {
  /** Reads the watched value, which is compared with `seen`. */
  look(): unknown;
  seen: unknown;
  listeners: Set<() => void>;
}

/** By id and then by key. Ids are in lower case, since a page in quirks mode ignores their case. */
const watches = new Map<string, Map<string, Watch>>();
const keys = new WeakMap<object, number>();
let observer: MutationObserver | undefined;
/** Observing a root again would lose track of what was just taken out of it. */
let observed = new WeakSet<Node>();

export const keyOf = (thing: object): number => getOrAdd(keys, thing, nextId);

function lookAgain(records: MutationRecord[]): void {
  const ids = new Set(['']);
  const note = (id: string | null): unknown => id && ids.add(id.toLowerCase());
  for (const { target, attributeName, oldValue, addedNodes, removedNodes } of records) {
    note(oldValue);
    for (const node of (attributeName ? [target] : [...addedNodes, ...removedNodes]) as Element[])
      if (node.nodeType === Node.ELEMENT_NODE)
        for (const element of [node, ...node.querySelectorAll('[id]')]) note(element.getAttribute('id'));
  }
  for (const id of ids) {
    watches.get(id)?.forEach((watch) => {
      if (watch.seen !== (watch.seen = watch.look())) for (const listener of watch.listeners) listener();
    });
  }
}

/**
 * Calls the listener when a mutation under `roots` changes the result of `look`. Given an `id`, only the mutations of
 * elements with that id are looked at. Equal keys share one watch.
 */
export function watchRoots(
  key: string,
  roots: Node[],
  look: () => unknown,
  listener: () => void,
  id = '',
): () => void {
  const byKey = getOrAdd(watches, (id = id.toLowerCase()), () => new Map<string, Watch>());
  const { listeners } = getOrAdd(byKey, key, () => {
    observer ??= new MutationObserver(lookAgain);
    for (const root of roots) {
      if (!observed.has(root))
        observer.observe(root, {
          subtree: true,
          childList: true,
          attributeFilter: ['id'],
          attributeOldValue: true,
        });
      observed.add(root);
    }
    return { look, seen: look(), listeners: new Set<() => void>() };
  });
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (!listeners.size) byKey.delete(key);
    if (!byKey.size) watches.delete(id);
    if (watches.size) return;
    observer!.disconnect();
    observed = new WeakSet();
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
