import type { Problem } from '../../diagnostics/problem.js';
import type { Lazy } from '../../support/lazy.js';
import type { GlElement } from './gl-element.js';

/** Uses a part of the library once it has arrived. If it does not, the element reports that. */
export function withPart<Module>(
  { element }: { readonly element: GlElement },
  part: Lazy<Module>,
  use: (module: Module) => void,
): void {
  if (part.module) return use(part.module);
  part.loadSparingly().then(
    (module) => (element.report(part.purpose), use(module)),
    (problem: Problem) => element.report(part.purpose, problem),
  );
}
