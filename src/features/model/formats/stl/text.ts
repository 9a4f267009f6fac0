import { warning } from '../../../../diagnostics/diagnostic.js';
import type { Model } from '../../model.js';
import { FarPositions } from '../plain/far-positions.js';
import { copyOf, floatList, isFiniteFloat } from '../plain/lists.js';
import { keywordCode, type Scanner } from '../plain/scanner.js';
import { modelOf, primitive, type Submesh } from '../plain/submeshes.js';
import type { Reading } from '../reading.js';

const [SOLID, FACET, NORMAL, OUTER, LOOP, VERTEX, END_LOOP, END_FACET, END_SOLID, END, COLOR] =
  'solid facet normal outer loop vertex endloop endfacet endsolid end color'.split(' ').map(keywordCode);

/** Gives a submesh for each solid. */
export async function readText(scanner: Scanner, reading: Reading): Promise<Model> {
  /** Each has the positions from `start` up to `end`. */
  const solids: { name: string; start: number; end: number }[] = [];
  const far = new FarPositions();
  const positions = floatList();
  let name = '';
  let isOpen = false;
  /** Where the open facet's corners start, or -1 between facets. */
  let facetStart = -1;

  const solidStart = (): number => solids.at(-1)?.end ?? 0;

  function coordinate(axis: number): number {
    scanner.findWord();
    const value = scanner.number();
    if (!isFiniteFloat(value)) throw scanner.problem('has a vertex that is not finite');
    return far.note(positions.length + axis, value);
  }

  function endFacet(): void {
    const corners = facetStart < 0 ? 0 : (positions.length - facetStart) / 3;
    if (corners !== 3) throw scanner.problem(`ends a facet with ${corners} corners, and not 3`);
    facetStart = -1;
  }

  function endSolid(nextName: string): void {
    if (facetStart >= 0) throw scanner.expected('"endfacet"');
    const start = solidStart();
    if (positions.length > start) solids.push({ name, start, end: positions.length });
    name = nextName;
  }

  await scanner.readAll(reading, () => {
    const start = scanner.at;
    let keyword = scanner.keyword();
    // Some exporters write "end facet".
    if (keyword === END) keyword = keywordCode(`end${scanner.restOfLine().split(/\s/)[0]}`);
    if (keyword === VERTEX && facetStart >= 0) positions.add3(coordinate(0), coordinate(1), coordinate(2));
    else if (keyword === FACET && facetStart < 0) facetStart = positions.length;
    else if (keyword === NORMAL) for (let i = 0; i < 3 && scanner.findWordOnLine(); i++) scanner.keyword();
    else if (keyword === END_FACET) endFacet();
    else if (keyword === SOLID || keyword === END_SOLID) {
      const rest = scanner.restOfLine();
      isOpen = keyword === SOLID;
      endSolid(isOpen ? rest : '');
    } else if (keyword === COLOR) scanner.skipLine();
    else if (keyword !== OUTER && keyword !== LOOP && keyword !== END_LOOP) {
      if (!scanner.isDone) scanner.at = start;
      throw scanner.expected(facetStart < 0 ? '"facet" or "endsolid"' : '"vertex" or "endfacet"');
    }
  });

  isOpen ||= positions.length > solidStart();
  endSolid('');
  if (isOpen) reading.report(warning('invalid-model', 'the file has no "endsolid", so it may be cut short.'));
  const origin = await far.recenter(positions.view(), reading);
  const submeshes: Submesh[] = [];
  for (const { name, start, end } of solids) {
    const position = await copyOf(positions.items.subarray(start, end), reading);
    submeshes.push({ name, primitives: [await primitive(reading, 'triangles', { position })] });
  }
  return modelOf(submeshes, origin);
}
