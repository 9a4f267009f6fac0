import { asDiagnostic, type Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Data } from '../../values/data.js';
import { numberList, numbersOrBytes } from '../../values/lists.js';
import { stripComments } from '../../values/number-text.js';
import { loadFailed, pauser, type Download } from '../files/index.js';
import { invalid } from './faults.js';
import { rowsOfJson, tableOfRows } from './object-rows.js';
import { CSV } from './chunks.js';
import { isJson } from './table-text.js';
import type { Table } from './table.js';
import { textPieces } from './text-pieces.js';
import type { Steps } from './vertices.js';

const TEXT_TYPE = /^text\/|json|ms-excel/;
const TEXT_EXTENSION = /\.(json|jsonl|ndjson|txt|csv|tsv)$/i;
/** Windows gives CSV files Excel's MIME type. */
const DELIMITED = /\.[ct]sv$|^text\/(csv|tab-separated)|ms-excel/i;
/** What no list of numbers holds: a letter other than those of 1e3 and 1.0f, a quote, or a "#". */
const WORD = /(^|[^\d.])\p{L}|["#]/u;
const CHARACTERS_SAMPLED = 1 << 12;
/** In a file of more characters than this, long fractions are kept in 32 bits. */
const LARGE = 32e6;

/** What the page's markup says of a file whose name and type say little. */
export type Hint = 'has columns' | 'has no layout' | '';

/** The tables that any hint would have given, so that a change of markup need not fetch them again. */
export const needsNoHint = new WeakSet<Data | Table>();

/** Names the file in a fault that was found in it. */
export function inFile(url: string, caught: unknown): Diagnostic {
  const fault = asDiagnostic(caught);
  if (fault.code === 'load-failed') return fault;
  return Object.assign(
    loadFailed(url, fault.message.replace(/\.$/, '')),
    fault.code === 'limit-exceeded' && { code: fault.code },
  );
}

export async function inSlices<Result>(steps: Steps<Result>, pause: () => Promise<void>): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await pause();
  }
}

async function readText(
  pieces: AsyncGenerator<string>,
  isDelimited: boolean,
  isNamedAsText: boolean,
  hint: Hint,
  pause: () => Promise<void>,
): Promise<Data | Table> {
  let text = '';
  for (let next; text.length < CHARACTERS_SAMPLED && !(next = await pieces.next()).done;) text += next.value;
  const sample = text.slice(0, CHARACTERS_SAMPLED).trim();
  const bare = stripComments(sample);
  const hasWords = WORD.test(bare);
  if (!sample) throw invalid('the file is empty');
  const mayBeList = !hasWords && !(isDelimited && /[\r\n]/.test(sample));
  const isList = !hint && mayBeList;
  const noted = (table: Table): Table => {
    if (isNamedAsText && !mayBeList) needsNoHint.add(table);
    return table;
  };
  if (isList || isJson(bare)) {
    for await (const piece of pieces) text += piece;
    const isFlat = isList || /^\s*\[\s*[-\d\]]/.test(bare);
    return isFlat ? numberList(text) : noted(await inSlices(tableOfRows(rowsOfJson(text)), pause));
  }
  const reader = new (await CSV.load()).CsvReader();
  let { length } = text;
  reader.add(text);
  for await (const piece of pieces) {
    await pause();
    reader.add(piece);
    length += piece.length;
  }
  const table = reader.finish();
  for (let block = 0; length > LARGE && block < table.blockCount; block++) {
    for (const column of table.columns) column.shorten(block);
    await pause();
  }
  return noted(table);
}

/** A table or a list of numbers if the file's name or type says that it is text, and otherwise bytes. */
export async function loadDataFile(
  url: string,
  hint: Hint,
  download: Download,
  signal: AbortSignal,
): Promise<Data | Table> {
  const { pathname } = new URL(url);
  // The reader's code is fetched alongside the file. A failure is reported when the reader is needed.
  if (DELIMITED.test(pathname)) CSV.load().catch(() => undefined);
  const { type, chunks } = await download.open(url, signal);
  const isNamedAsText = TEXT_EXTENSION.test(pathname) || (TEXT_TYPE.test(type) && !/\.bin$/i.test(pathname));
  try {
    if (isNamedAsText || hint === 'has columns')
      return await readText(
        textPieces(chunks),
        DELIMITED.test(pathname) || DELIMITED.test(type),
        isNamedAsText,
        hint,
        pauser(signal),
      );
    const parts: BlobPart[] = [];
    for await (const chunk of chunks) parts.push(chunk);
    if (!parts.length) throw invalid('the file is empty');
    return numbersOrBytes(await new Blob(parts).arrayBuffer());
  } catch (caught) {
    throw inFile(url, caught);
  }
}
