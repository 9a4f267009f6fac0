import type { NodeDiagnostic } from '../../features/mesh/batching/batch.js';
import { getOrAdd } from '../../support/collections.js';
import type { NodeOwner } from '../graph/node.js';

/** Reports to node owners the diagnostics that drawing reveals, and withdraws the ones that no longer apply. */
export class DrawDiagnostics {
  #reported = new Map<NodeOwner, Set<string>>();

  update(diagnostics: readonly NodeDiagnostic[] | undefined): void {
    if (!diagnostics) return;
    const reported = new Map<NodeOwner, Set<string>>();
    for (const [{ owner }, problem] of diagnostics) {
      getOrAdd(reported, owner, () => new Set()).add(problem.message);
      owner.report(problem.message, problem);
    }
    for (const [owner, messages] of this.#reported) {
      for (const message of messages) if (!reported.get(owner)?.has(message)) owner.report(message);
    }
    this.#reported = reported;
  }
}
