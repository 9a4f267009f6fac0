// The entry point of the `TABLES` chunk: what a `<gl-buffer>` holds, unless that is a plain list in the page.

import { warning } from '../../diagnostics/diagnostic.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { fire } from '../../kernel/element/element-diagnostics.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import { joinLoad } from '../../kernel/element/loads.js';
import { absoluteUrl } from '../../kernel/element/urls.js';
import { getOrAdd } from '../../support/collections.js';
import { Interned } from '../../support/identity.js';
import { Data } from '../../values/data.js';
import { isList } from '../../values/parsers.js';
import { Download, pauser, showUrl } from '../files/index.js';
import type { BufferContent, BufferNode } from '../geometry/index.js';
import { chooseColumns } from './choose-columns.js';
import { CSV } from './chunks.js';
import { inFile, inSlices, loadDataFile, needsNoHint, type Hint } from './data-file.js';
import { invalid } from './faults.js';
import { keptRows } from './kept-rows.js';
import { rowsOfJson, tableOfRows } from './object-rows.js';
import { fillTogether, joinMesh, type Filling, type Part } from './shared-rows.js';
import { isJson, unindented } from './table-text.js';
import type { Table } from './table.js';
import type { Steps } from './vertices.js';

export { loadMatrix } from './matrix-file.js';

type BufferElement = GlElement & {
  readonly node: BufferNode;
  readonly data: unknown;
  readonly columns: unknown;
};

/** A file with more rows than this is turned into vertices in slices. */
const QUICK_ROWS = 1 << 15;

/** The loads that are under way, by their key. */
const downloads = new Map<string, Download>();
/** Buffers that ask the same of one table share its vertices, and so their meshes can batch. */
const filled = new Interned<Filling>();
const lists = new WeakMap<Table, Data>();

function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The result of `make`, which is kept for as long as each round asks for its key. */
const kept = <Value>(deps: Dependencies, key: unknown, make: () => Value): Value =>
  deps.hold(key, () => ({ value: make(), release: () => undefined })).value;

function fileOf(element: BufferElement, deps: Dependencies, url: string): Data | Table | undefined {
  const { columns, layout } = element.node;
  const asked = kept<{ hint?: Hint; file?: Data | Table }>(deps, `asked ${url}`, () => ({}));
  if (!asked.file || !needsNoHint.has(asked.file))
    asked.hint = columns ? 'has columns' : layout ? '' : 'has no layout';
  const { hint = '' } = asked;
  const key = `data ${hint} ${url}`;
  const file = deps.load(key, async (signal) => {
    const download = new Download();
    // A file that is refused halfway must stop arriving.
    const request = new AbortController();
    signal.addEventListener('abort', () => request.abort());
    downloads.set(key, download);
    try {
      const loaded = await loadDataFile(url, hint, download, request.signal);
      download.finish();
      return loaded;
    } finally {
      request.abort();
      if (downloads.get(key) === download) downloads.delete(key);
    }
  });
  asked.file = file;
  const download = downloads.get(key);
  if (download)
    deps.hold(download, () => {
      const tell = (): void => fire(element, 'gl-progress', { ...download.detail });
      download.listeners.add(tell);
      return { release: () => download.listeners.delete(tell) };
    });
  return file;
}

/** What `data` or the element's text holds. It is read at once, as a list of numbers is. */
function writtenIn(element: BufferElement, deps: Dependencies): Data | Table | undefined {
  const { data: given, node } = element;
  if (node.data) {
    if (!Array.isArray(given)) return node.data as Data;
    if (!given.length) return undefined;
    if (node.data instanceof Data && !isList(given[0])) return node.data;
    // The parser gives the same `Data` for an array that is assigned again, but a new version.
    const key = node.data instanceof Data ? `rows ${node.data.id} ${node.data.version}` : node.data;
    return kept(deps, key, () => atOnce(tableOfRows(given)));
  }
  const text = element.textContent;
  if (isJson(text)) return kept(deps, text, () => atOnce(tableOfRows(rowsOfJson(text))));
  const reader = deps.chunk(CSV)?.CsvReader;
  return (
    reader &&
    kept(deps, text, () => {
      const csv = new reader();
      csv.add(unindented(text));
      return csv.finish();
    })
  );
}

/** One column without a name is a list of numbers, for a layout that takes several for each vertex. */
function asList(table: Table, { layout, columns }: BufferNode): Data | undefined {
  const [column, other] = table.columns;
  const takesSeveral = layout && (layout.fields.length > 1 || layout.fields[0].size > 1);
  if (columns || other || !column || column.name || !takesSeveral) return undefined;
  return getOrAdd(lists, table, () => {
    const numbers = new Float64Array(table.rowCount);
    for (let block = 0; block < table.blockCount; block++) {
      const { values, gap } = keptRows(table, block, [column]);
      if (gap) throw invalid(`there is no number on ${gap}`);
      numbers.set(values[0], block * table.capacity);
    }
    return new Data(numbers);
  });
}

/** A list of numbers as it is, or what is drawn of a table. */
function partOf(source: Data | Table, element: BufferElement, isFile: boolean): Data | Part | undefined {
  const { node, columns: given } = element;
  // An empty result of a query draws nothing, and is no mistake.
  if (source instanceof Data ? !source.array.length && (node.columns || !node.layout) : !source.rowCount)
    return undefined;
  if (source instanceof Data) {
    if (!node.layout) throw invalid('it has no layout; expected one such as layout="position:3"');
    if (node.columns)
      throw invalid(
        'columns needs rows, but data is one list of numbers. Give it an array of objects or of arrays',
      );
    return source;
  }
  const list = asList(source, node);
  if (list) return list;
  // The node has an array as text, in which a name's own commas and quotes would part it.
  const columns =
    node.columns && Array.isArray(given) && String(given) === node.columns ? given : node.columns;
  const choice = chooseColumns(source, { layout: node.layout, per: node.per, columns });
  const indices = choice.picks.flat().map(({ index }) => index);
  if (!indices.length) throw invalid('its layout has only padding');
  const key = `${source.id} ${choice.layout.key} ${indices.join()}`;
  return { key, table: source, choice, isSlow: isFile && source.rowCount > QUICK_ROWS };
}

/** One piece of work fills all the parts, so that their buffers change in the same frame. */
function fillingOf(parts: Part[], deps: Dependencies): Filling | undefined {
  const keys = parts.map(({ key }) => key);
  const key = `vertices ${keys.sort().join(' and ')}`;
  if (!parts.some(({ isSlow }) => isSlow))
    return kept(deps, key, () => filled.get(key, () => atOnce(fillTogether(parts))));
  const { load } = deps.hold(key, (scheduleResolve) => {
    const joined = joinLoad(key, (signal) => inSlices(fillTogether(parts), pauser(signal)), scheduleResolve);
    return { load: joined.load, release: joined.leave };
  });
  if (!load.value) deps.wait();
  return load.value;
}

/** The buffer's content, once all that it needs has arrived. */
export function readBuffer(element: BufferElement, deps: Dependencies): BufferContent | undefined {
  const { data, src, layout, per, content } = element.node;
  const url = !data && src ? absoluteUrl(src, element.baseOf('src')) : undefined;
  // A layout that was refused has its own error, and a default one would draw something else.
  const isRefused = !layout && element.getAttribute('layout')?.trim();
  const part = deps.attempt(() => {
    const source = isRefused ? undefined : url ? fileOf(element, deps, url) : writtenIn(element, deps);
    try {
      return source && partOf(source, element, !!url);
    } catch (caught) {
      throw url && !(source instanceof Data) ? inFile(url, caught) : caught;
    }
  });
  if (!part && (isRefused || deps.isWaiting || deps.problems.length)) joinMesh({ element, per }, deps);
  if (!part || part instanceof Data) return part;

  const others = joinMesh({ element, per, part }, deps);
  const filling = fillingOf([part, ...others.filter((other) => !!other)], deps);
  if (!filling) return undefined;
  if ('fault' in filling) {
    if (filling.key !== part.key) return content;
    throw url ? inFile(url, filling.fault) : filling.fault;
  }
  const vertices = filling.vertices.get(part.key)!;
  if (vertices.note)
    deps.problems.push(warning('invalid-value', `${url ? showUrl(url) : 'its table'} has ${vertices.note}`));
  // A buffer that is waiting or wrong keeps its vertices, and new ones here might not match those.
  return (others.includes(undefined) && content) || vertices.content;
}
