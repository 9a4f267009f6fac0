import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { getOrAdd } from '../../support/collections.js';
import { nextId } from '../../support/identity.js';
import type { NodeOwner } from '../graph/node.js';
import type { NodeDiagnostic } from './pass.js';

/** Reports to node owners the diagnostics that drawing reveals, and withdraws the ones that no longer apply. */
export class DrawDiagnostics {
  /** Several canvases may draw with one shader, and each has its own say. */
  readonly #aspect = `drawing ${nextId()}`;
  #owners: NodeOwner[] = [];

  update(diagnostics: readonly NodeDiagnostic[] | undefined): void {
    if (!diagnostics) return;
    const byOwner = new Map(this.#owners.map((owner) => [owner, [] as Diagnostic[]]));
    for (const [{ owner }, problem] of diagnostics) getOrAdd(byOwner, owner, () => []).push(problem);
    for (const [owner, problems] of byOwner) owner.report(this.#aspect, problems);
    this.#owners = diagnostics.map(([{ owner }]) => owner);
  }
}
