import { asDiagnostic, Diagnostic, warning } from '../../../diagnostics/diagnostic.js';
import { didYouMean, quote } from '../../../diagnostics/wording.js';
import { NONE } from '../../../support/collections.js';
import { readWeights, type Weights } from '../../../values/weights.js';
import { indexOfName, someOf, targetNamesOf } from '../names.js';
import { NO_TARGETS, type Part } from '../parts.js';
import type { AssetData } from '../pieces.js';
import type { Pose } from './pose.js';

/** Weights by their place among a pose's values. */
type Placed = Map<number, number>;

/** Finds each weight's target in every mesh of a part, and warns of the first that none of them has. */
function place(weights: Weights, part: Part, { model, pieces, rest }: AssetData): Placed {
  const nodes = [...new Set(part.members.map((index) => pieces[index].node))];
  const namesByNode = nodes.map((node) => targetNamesOf(model.nodes[node]));
  const placed: Placed = new Map();
  let missing: string | number | undefined;
  for (const [key, weight] of weights) {
    let isFound = false;
    namesByNode.forEach((names, index) => {
      const target = typeof key === 'string' ? indexOfName(key, names) : key;
      if (!(target! in names)) return;
      const at = rest.weightsAt(nodes[index]) + target!;
      // On the way from a list to names, both have a share of one target.
      placed.set(at, (placed.get(at) ?? 0) + weight);
      isFound = true;
    });
    if (!isFound) missing ??= key;
  }
  // A part that names nothing has a warning already.
  part.node.owner.report(
    'targets',
    missing !== undefined && part.covers.length ? describe(missing, namesByNode) : undefined,
  );
  return placed;
}

function describe(missing: string | number, namesByNode: string[][]): Diagnostic {
  const count = namesByNode.reduce((most, { length }) => Math.max(most, length), 0);
  if (!count) return NO_TARGETS;
  if (typeof missing === 'number')
    return warning('missing-reference', `it has more weights than morph targets, of which it has ${count}.`);
  const names = namesByNode.flat().filter(Boolean);
  const offer =
    didYouMean(missing, names) ||
    someOf(missing, names) ||
    ' They have no names, so list the weights in order.';
  return warning('missing-reference', `it has no morph target named ${quote(missing)}.${offer}`);
}

/** The morph weights that the parts of one `<gl-model>` give. */
export class PartWeights {
  #version = -1;
  /** In document order, so that the last part to give a weight wins. */
  #byPart = new Map<Part, Placed>();

  get isEmpty(): boolean {
    return !this.#byPart.size;
  }

  /** Reads the parts again if any may have changed, and returns whether it did. A mistake leaves a part as it was. */
  update(instance: { asset: AssetData; parts: ReadonlyMap<unknown, Part>; weightsVersion: number }): boolean {
    if (instance.weightsVersion === this.#version) return false;
    this.#version = instance.weightsVersion;
    const before = this.#byPart;
    this.#byPart = new Map();
    for (const part of instance.parts.values()) {
      const { weights, owner } = part.node;
      let placed = before.get(part);
      try {
        placed = place(readWeights(weights ?? NONE), part, instance.asset);
      } catch (caught) {
        const { code, message } = asDiagnostic(caught);
        owner.report('targets', new Diagnostic(code, `weights=${quote(weights)}: ${message}`));
      }
      if (placed?.size) this.#byPart.set(part, placed);
    }
    return before.size + this.#byPart.size > 0;
  }

  apply({ values }: Pose): void {
    for (const placed of this.#byPart.values()) for (const [at, weight] of placed) values[at] = weight;
  }
}
