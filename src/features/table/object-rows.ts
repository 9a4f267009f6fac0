import { quote } from '../../diagnostics/wording.js';
import { isList } from '../../values/parsers.js';
import type { TableRow } from '../geometry/index.js';
import { invalid } from './faults.js';
import { Notation } from './notation.js';
import { Table } from './table.js';

const ROWS_IN_A_SLICE = 1024;

const isObject = (value: unknown): value is TableRow => typeof value === 'object' && !!value;

/** The table of an array of objects, or of arrays. It yields now and then, for a caller that works in slices. */
export function* tableOfRows(rows: readonly unknown[]): Generator<void, Table> {
  const keys = new Set<string>();
  const notation = new Notation();
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (!isObject(row))
      throw invalid(`row ${index + 1} is ${quote(row)}; expected an object, as in {"x": 1, "y": 2}`);
    for (const key of Object.keys(row)) keys.add(key);
    if (index % ROWS_IN_A_SLICE === 0) yield;
  }
  const names = [...keys];
  const table = new Table(isList(rows[0]) ? names.map(() => '') : names, notation, 'row', rows.length);
  table.objects = rows as TableRow[];
  for (let index = 0; index < rows.length; index++) {
    const row = table.objects[index];
    for (let column = 0; column < names.length; column++) {
      const value = row[names[column]];
      if (typeof value === 'number') table.setNumber(column, Number.isFinite(value) ? value : NaN);
      else setValue(table, column, value);
    }
    table.endRow(index + 1);
    if (index % ROWS_IN_A_SLICE === 0) yield;
  }
  return table.finish();
}

function setValue(table: Table, column: number, value: unknown): void {
  // A Date gives its ISO text. Any other object is no cell, and only a hit's row has it.
  const cell = isObject(value) ? (value as Partial<Date>).toJSON?.() : value;
  const text = String(cell ?? '').trim();
  if (text) table.setText(column, text);
}

/** Python writes these for missing numbers, though JSON has no such words. */
const NOT_JSON = /("(?:[^"\\]|\\.)*")|-?\b(?:NaN|Infinity)\b/g;

function parse(text: string): unknown {
  const json = /NaN|Infinity/.test(text)
    ? text.replace(NOT_JSON, (_, string = 'null') => string as string)
    : text;
  const isOneToALine = /^\s*\{.*\}\s*\n\s*\{/.test(json);
  try {
    return JSON.parse(isOneToALine ? `[${json.trim().replace(/\}\s*\n/g, '},\n')}]` : json);
  } catch (caught) {
    throw invalid(`it is not valid JSON: ${(caught as Error).message}`);
  }
}

const named = (names: unknown[], rows: unknown[][]): TableRow[] =>
  rows.map((row) => Object.fromEntries(names.map((name, column) => [name, row[column]])) as TableRow);

/** The rows of JSON in the forms that APIs and pandas give: records, lines, columns, or arrays under a header. */
export function rowsOfJson(text: string): unknown[] {
  const json = parse(text);
  if (Array.isArray(json)) {
    const [first, ...rest] = json as unknown[][];
    const hasHeader = Array.isArray(first) && first.every((cell) => typeof cell === 'string' && isNaN(+cell));
    return hasHeader && rest.every(Array.isArray) ? named(first, rest) : json;
  }
  if (!isObject(json)) throw invalid('it holds no rows');
  if (Array.isArray(json.columns) && Array.isArray(json.data) && json.data.every(Array.isArray))
    return named(json.columns, json.data);
  const members = Object.values(json);
  const lists = members.filter((member) => Array.isArray(member) && isObject(member[0]));
  if (lists.length > 1) throw invalid('it holds several lists of rows. Save one of them by itself');
  if (lists.length) return lists[0] as unknown[];
  if (!members.length || !members.every(isObject)) return [json];
  const keys = new Set(members.flatMap((member) => Object.keys(member)));
  const rows = [...keys].map((key) => members.map((member) => member[key]));
  return named(Object.keys(json), rows);
}
