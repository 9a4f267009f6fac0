// The tables of one mesh are filled together, so that a row which one of them leaves out is left out of all.

import { toDiagnostic, type Diagnostic } from '../../diagnostics/diagnostic.js';
import { containerOf } from '../../kernel/element/contents.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import { keyOf } from '../../kernel/element/id-watch.js';
import { getOrAdd } from '../../support/collections.js';
import type { Choice } from './choose-columns.js';
import { forEachLeftOut, keptRows } from './kept-rows.js';
import type { Table } from './table.js';
import { verticesOf, type Steps, type Vertices } from './vertices.js';

/** What one buffer draws of a table. */
export interface Part {
  /** Equal for parts that give the same vertices. */
  key: string;
  table: Table;
  choice: Choice;
  /** Whether it takes too long to fill in one task. */
  isSlow: boolean;
}

interface Member {
  element: GlElement;
  per: string;
  /** Left out while the buffer's table is on its way, or is wrong. */
  part?: Part;
}

/** By mesh, the buffers that read tables. */
const members = new WeakMap<Element, Set<Member>>();

/** Makes a buffer known to the others of its mesh that have the same `per`, and returns their parts. */
export function joinMesh(member: Member, deps: Dependencies): (Part | undefined)[] {
  const { element, per, part } = member;
  const mesh = containerOf(element);
  if (!mesh) return [];
  deps.hold(`hidden in ${keyOf(mesh)}`, (scheduleResolve) => {
    const observer = new MutationObserver(scheduleResolve);
    observer.observe(mesh, { subtree: true, attributeFilter: ['hidden'] });
    return { release: () => observer.disconnect() };
  });
  const hidden = element.closest('[hidden]');
  if (hidden !== mesh && mesh.contains(hidden)) return [];
  const all = getOrAdd(members, mesh, () => new Set<Member>());
  const others = (): Member[] => [...all].filter((other) => other.element !== element && other.per === per);
  const tellOthers = (): void => others().forEach((other) => other.element.scheduleResolve());
  deps.hold(`in ${keyOf(mesh)} ${per} ${part?.key}`, () => {
    all.add(member);
    tellOthers();
    return { release: () => (all.delete(member), tellOthers()) };
  });
  return others().map((other) => other.part);
}

/** The vertices of each part by its key, or the first fault and the key of the part that has it. */
export type Filling = { vertices: Map<string, Vertices> } | { fault: Diagnostic; key: string };

function* markGaps({ table, choice }: Part, leftOut: Uint8Array): Steps<void> {
  const columns = [...new Set(choice.picks.flat())];
  for (let block = 0; block < table.blockCount; block++) {
    const { rows } = keptRows(table, block, columns);
    forEachLeftOut(table, block, rows, (row) => (leftOut[block * table.capacity + row] = 1));
    yield;
  }
}

export function* fillTogether(parts: Part[]): Steps<Filling> {
  const vertices = new Map<string, Vertices>();
  let [part] = parts;
  try {
    let leftOut: Uint8Array | undefined;
    if (parts.length > 1) {
      const marks = new Uint8Array(Math.max(...parts.map(({ table }) => table.rowCount)));
      for (part of parts) yield* markGaps(part, marks);
      if (marks.includes(1)) leftOut = marks;
    }
    for (part of parts) vertices.set(part.key, yield* verticesOf(part.table, part.choice, leftOut));
    return { vertices };
  } catch (caught) {
    return { fault: toDiagnostic(caught), key: part.key };
  }
}
