import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Chunk } from '../../support/chunk.js';
import type { GlElement } from './gl-element.js';

/** Calls `use` once a chunk has loaded. If the load fails, the element reports the error. */
export function withChunk<Module>(
  { element }: { readonly element: GlElement },
  chunk: Chunk<Module>,
  use: (module: Module) => void,
): void {
  if (chunk.module) return use(chunk.module);
  chunk.loadSparingly().then(
    (module) => (element.report(chunk.purpose), use(module)),
    (problem: Diagnostic) => element.report(chunk.purpose, problem),
  );
}
