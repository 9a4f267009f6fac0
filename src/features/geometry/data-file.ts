import { asDiagnostic } from '../../diagnostics/diagnostic.js';
import type { Data } from '../../values/data.js';
import type { Layout } from '../../values/layout.js';
import { numberList, numbersOrBytes } from '../../values/lists.js';
import { fetchFile, loadFailed, readText } from '../files/index.js';
import { CsvTable } from './csv-table.js';

const TEXT_TYPE = /^text\/|json|ms-excel/;
const TEXT_EXTENSION = /\.(json|txt|csv|tsv)$/i;

/** Windows gives CSV files Excel's MIME type. */
const TABLE = /\.[ct]sv$|^text\/(csv|tab-separated)|ms-excel/i;

/** A buffer's loaded file. Returns its contents for a layout, or throws if its columns do not fit the layout. */
export type DataFile = (layout: Layout | undefined) => Data;

const asItIs =
  (data: Data): DataFile =>
  () =>
    data;

/** A table or a list of numbers if the file's name or type says that it is text, and otherwise bytes. */
export async function loadDataFile(url: string, signal: AbortSignal): Promise<DataFile> {
  const blob = await fetchFile(url, signal);
  if (!blob.size) throw loadFailed(url, 'the file is empty');
  const { pathname } = new URL(url);
  const isText = TEXT_EXTENSION.test(pathname) || (TEXT_TYPE.test(blob.type) && !/\.bin$/i.test(pathname));
  if (!isText) return asItIs(numbersOrBytes(await blob.arrayBuffer()));
  const text = await readText(blob);
  try {
    if (!TABLE.test(pathname) && !TABLE.test(blob.type)) return asItIs(numberList(text));
    const table = await CsvTable.read(text, signal);
    return (layout) => {
      const misfit = layout && table.misfit(layout);
      if (misfit) throw loadFailed(url, misfit);
      return table.data;
    };
  } catch (caught) {
    throw loadFailed(url, asDiagnostic(caught).message.replace(/\.$/, ''));
  }
}
