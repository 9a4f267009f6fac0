import { diagnosticListeners, type ElementDiagnostics } from './element-diagnostics.js';

/** An element's deferred work. Deferring batches a burst of edits, and keeps a move from looking like a removal. */
export interface Syncable {
  /** Resolves the URLs, ids and text that the element refers to. */
  syncDependencies(): void;
  /** Gives the element's node the nodes of the elements inside it. */
  syncContents(): void;
  /** Handles the element's connection to the page, or its removal. */
  syncPresence(): void;
}

const due = {
  syncDependencies: new Set<Syncable>(),
  syncContents: new Set<Syncable>(),
  syncPresence: new Set<Syncable>(),
};
/** Diagnostics that have changed and have yet to be announced. */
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

/** Runs all scheduled work. Every canvas calls this before it draws. */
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

/** Diagnostics wait while their page is streaming in, since markup that looks wrong may only be unfinished. */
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
