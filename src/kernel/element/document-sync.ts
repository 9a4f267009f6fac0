import type { SceneNode } from '../graph/node.js';
import { useListeners } from '../registry.js';
import { activeDiagnostics, type ElementDiagnostics } from './element-diagnostics.js';

/** An element's deferred work. Deferring batches a burst of edits, and keeps a move from looking like a removal. */
export interface Syncable {
  readonly node: SceneNode;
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
/** The canvases that are on a page. They hear when contents under their `root` have changed, or anyone's diagnostics. */
export const syncListeners = new Set<{
  root: SceneNode;
  contentsChanged(arePlainMeshes?: boolean): void;
  diagnosticsChanged?(): void;
}>();
let timer: number | undefined;

useListeners.add(() => {
  for (const diagnostics of [...activeDiagnostics, ...dueDiagnostics]) diagnostics.retry();
});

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
  let changed: Set<SceneNode> | undefined;
  while (due.syncDependencies.size || due.syncContents.size || due.syncPresence.size) {
    for (const work of ['syncDependencies', 'syncContents', 'syncPresence'] as const) {
      for (const element of due[work]) {
        due[work].delete(element);
        element[work]();
        if (work === 'syncContents') (changed ??= new Set()).add(element.node);
      }
    }
  }
  if (!changed) return;
  // A set's iterator also visits what is added meanwhile, so this reaches every ancestor.
  for (const { parent } of changed) if (parent) changed.add(parent);
  for (const listener of syncListeners) if (changed.has(listener.root)) listener.contentsChanged();
  // A listener may have scheduled more.
  syncDocument();
}

/** Whether a page is still streaming in, or has deferred scripts and modules yet to run. */
function isStartingUp({ readyState, defaultView }: Document): boolean {
  if (readyState !== 'interactive') return readyState === 'loading';
  const timing = defaultView?.performance.getEntriesByType('navigation')[0] as
    PerformanceNavigationTiming | undefined;
  return timing?.domContentLoadedEventStart === 0;
}

/** Diagnostics wait while their page starts up: markup that looks wrong may be unfinished, or await an add-on. */
export function announceDiagnostics(): void {
  if (!dueDiagnostics.size) return;
  for (const diagnostics of [...dueDiagnostics]) {
    const { ownerDocument } = diagnostics.element;
    if (isStartingUp(ownerDocument)) {
      ownerDocument.addEventListener('DOMContentLoaded', syncSoon, { once: true });
    } else if (dueDiagnostics.delete(diagnostics)) {
      diagnostics.announce();
    }
  }
  for (const listener of syncListeners) listener.diagnosticsChanged?.();
}

function syncSoon(): void {
  timer ??= window.setTimeout(syncAll);
}
