import { diagnosticListeners, type ElementDiagnostics } from './element-diagnostics.js';

/** The work that an element puts off, so that a burst of edits costs one go and a move is not taken for a removal. */
export interface Syncable {
  /** Looks up the URLs, ids and text that it names. */
  syncDependencies(): void;
  /** Hands its node the nodes of the elements that it contains. */
  syncContents(): void;
  /** Deals with having been put on the page, or taken off it. */
  syncPresence(): void;
}

const due = {
  syncDependencies: new Set<Syncable>(),
  syncContents: new Set<Syncable>(),
  syncPresence: new Set<Syncable>(),
};
/** Those that the page has yet to be told of. */
export const dueDiagnostics = new Set<ElementDiagnostics>();
/** Called after any element's contents have changed. */
export const contentsListeners = new Set<() => void>();
let timer: number | undefined;

function syncAll(): void {
  timer = undefined;
  syncDocument();
  announceDiagnostics();
}

export function schedule(work: keyof typeof due, element: Syncable): void {
  due[work].add(element);
  syncSoon();
}

export function scheduleDiagnostics(diagnostics: ElementDiagnostics): void {
  dueDiagnostics.add(diagnostics);
  syncSoon();
}

/** Does all that was put off. Every canvas calls this before it draws. */
export function syncDocument(): void {
  let haveContentsChanged = false;
  while (due.syncDependencies.size || due.syncContents.size || due.syncPresence.size) {
    for (const work of ['syncDependencies', 'syncContents', 'syncPresence'] as const) {
      for (const element of due[work]) {
        due[work].delete(element);
        element[work]();
        haveContentsChanged ||= work === 'syncContents';
      }
    }
  }
  if (!haveContentsChanged) return;
  for (const listener of contentsListeners) listener();
  // A listener may have scheduled more.
  syncDocument();
}

/** While a page is still streaming in, what looks wrong may only be unfinished, so its problems wait. */
export function announceDiagnostics(): void {
  if (!dueDiagnostics.size) return;
  for (const diagnostics of [...dueDiagnostics]) {
    const { ownerDocument } = diagnostics.element;
    if (ownerDocument.readyState === 'loading') {
      ownerDocument.addEventListener('DOMContentLoaded', syncSoon, { once: true });
    } else if (dueDiagnostics.delete(diagnostics)) {
      diagnostics.announce();
    }
  }
  for (const listener of diagnosticListeners) listener();
}

function syncSoon(): void {
  timer ??= window.setTimeout(syncAll);
}
