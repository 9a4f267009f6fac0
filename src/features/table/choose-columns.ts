// Which columns of a table fill which fields of a layout, and what either is when the page leaves it out.

import { nearest, quote } from '../../diagnostics/wording.js';
import { PADDING, type Field, type Layout } from '../../values/layout.js';
import { parseLayout, roleOf } from '../geometry/index.js';
import type { Column } from './column.js';
import { counted, invalid } from './faults.js';
import type { Table } from './table.js';

/** What a `<gl-buffer>` asks of its table. */
export interface Wanted {
  layout?: Layout;
  columns?: string | readonly unknown[];
  per: 'vertex' | 'instance';
}

export interface Choice {
  layout: Layout;
  /** For each field of the layout, a column for each component. Padding has none. */
  picks: Column[][];
}

/** The usual names of the columns for a field of several components. */
const USUAL_NAMES: Partial<Record<string, string[]>> = {
  position: ['x y z w'],
  offset: ['x y z w'],
  color: ['r g b a', 'red green blue alpha'],
  normal: ['nx ny nz'],
  uv: ['u v', 's t'],
};

const loose = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[\s_.-]/g, '');
const withoutUnit = (name: string): string => loose(name.replace(/(.)[([].*[)\]]$/, '$1'));
const sizeOf = (fields: Field[]): number => fields.reduce((sum, { size }) => sum + size, 0);
const isDrawn = ({ name }: Field): boolean => name !== PADDING;
const isNumeric = ({ kind }: Column): boolean => kind !== 'category';

/** The columns of this name: as it is written, else in any case and spacing, else without a unit in brackets. */
function columnsNamed(columns: Column[], wanted: string): Column[] {
  for (const plain of [String, loose, withoutUnit]) {
    const found = columns.filter(({ name }) => name && plain(name) === plain(wanted));
    if (found.length) return found;
  }
  return [];
}

function described(columns: Column[]): string {
  const names = columns.map(({ name }) => name).filter(Boolean);
  return `${counted(columns.length, 'column')}${names.length ? ` (${quote(names.join(', '))})` : ''}`;
}

/** The columns that `columns` lists. */
function listedIn(list: string | readonly unknown[], { columns }: Table): Column[] {
  const isKnown = (name: string): boolean => columnsNamed(columns, name).length > 0;
  // Between commas, a name with spaces needs no quotes.
  const names =
    typeof list !== 'string'
      ? list.map(String)
      : [...list.matchAll(/"([^"]*)"|'([^']*)'|([^\s,;][^,;"']*)/g)].flatMap(([, double, single, bare]) =>
          bare ? (isKnown(bare.trim()) ? bare.trim() : bare.trim().split(/\s+/)) : (double ?? single),
        );
  return names.map((name) => {
    const [found = /^\d+$/.test(name) ? columns[+name] : undefined, other] = columnsNamed(columns, name);
    if (other)
      throw invalid(
        `columns ${found!.index} and ${other.index}, counted from 0, are both named ${quote(name)}. Choose one by its number`,
      );
    if (found) return found;
    const near = nearest(
      name,
      columns.map((column) => column.name),
    );
    throw invalid(
      `it has no column ${quote(name)} among its ${described(columns)}${near ? `. The nearest is ${quote(near)}` : ''}`,
    );
  });
}

/** Deals columns out to the fields in order. There is one for each component, with or without those of padding. */
function inOrder({ fields }: Layout, columns: Column[]): Column[][] {
  const left = [...columns];
  const coversPadding = columns.length === sizeOf(fields);
  return fields.map((field) => {
    const own = left.splice(0, isDrawn(field) || coversPadding ? field.size : 0);
    return isDrawn(field) ? own : [];
  });
}

/** The columns whose names say that they are a field's, if it has one for each component. */
function byName({ name, size }: Pick<Field, 'name' | 'size'>, columns: Column[]): Column[] | undefined {
  const spellings =
    size === 1 ? [name] : [...(USUAL_NAMES[roleOf(name)!] ?? []), `${name}x ${name}y ${name}z ${name}w`];
  return spellings
    .map((names) =>
      names
        .split(' ')
        .slice(0, size)
        .map((each) => columnsNamed(columns, each)),
    )
    .find((found) => found.length === size && found.every(({ length }) => length === 1))
    ?.flat();
}

/** Without the columns that are wholly empty, which spreadsheets export. */
const filledIn = ({ columns }: Table): Column[] => columns.filter(({ name, isEmpty }) => name || !isEmpty);

/** Without the row numbers that pandas and R write first, and give no name. */
const withoutIndex = (columns: Column[]): Column[] =>
  columns.slice(Number(/^(|Unnamed: 0)$/.test(columns[0]?.name) && !!columns[1]?.name));

function picksFor(layout: Layout, table: Table): Column[][] {
  const { fields } = layout;
  const all = filledIn(table);
  const columns = withoutIndex(all);
  const drawn = sizeOf(fields.filter(isDrawn));
  const named = fields.map((field) => (isDrawn(field) ? byName(field, columns) : []));
  const hasPadding = !fields.every(isDrawn);
  if (!hasPadding && named.every(Boolean) && new Set(named.flat()).size === drawn) return named as Column[][];

  const isSound = (picks: Column[][]): boolean => {
    const axes = picks
      .flat()
      .map(({ name }) => loose(name))
      .filter((name) => /^[xyz]$/.test(name));
    // Only `columns` may put text on an axis, since here it more likely means that the columns are in another order.
    const hasTextAxis = picks.some((own, i) => fields[i].size > 1 && !own.every(isNumeric));
    return !hasTextAxis && axes.join() === axes.toSorted().join();
  };
  const whole = isDrawn(fields[0]) || all.length !== sizeOf(fields) ? columns : all;
  const ordered = whole.length === sizeOf(fields) && inOrder(layout, whole);
  if (ordered && isSound(ordered)) return ordered;

  const rest = columns.filter((column) => !named.flat().includes(column));
  const open = sizeOf(fields.filter((_, i) => !named[i]));
  for (const candidates of [rest, rest.filter(isNumeric)]) {
    if (open && candidates.length !== open) continue;
    const left = [...candidates];
    const picks = fields.map(({ size }, i) => named[i] ?? left.splice(0, size));
    if (!hasPadding && picks.every((own, i) => named[i] ?? (own.length < 2 || isSound([own])))) return picks;
  }
  const example = columns
    .filter(isNumeric)
    .slice(0, drawn)
    .map(({ name, index }) => (/^\w+$/.test(name) ? name : index));
  const fix =
    example.length < drawn
      ? 'Each row must be one vertex'
      : `Say which to draw, as in columns="${example.join(' ')}"`;
  const cause = ordered
    ? 'in an order that does not fit the layout'
    : `but the layout takes ${sizeOf(fields)}`;
  throw invalid(`${table.placeOf(0, 0)} has ${described(columns)}, ${cause}. ${fix}`);
}

/** Two or three columns are a place, and a fourth is a `value` for a colour map. */
function layoutFor(count: number, { per }: Wanted, table: Table): Layout {
  const place = per === 'instance' ? 'offset' : 'position';
  if (count >= 2 && count <= 4) return parseLayout(count > 3 ? `${place}:3 value:1` : `${place}:${count}`);
  throw invalid(
    `it has no layout, and ${described(filledIn(table))}. Give it one such as layout="${place}:3", with three columns`,
  );
}

export function chooseColumns(table: Table, wanted: Wanted): Choice {
  let columns = wanted.columns ? listedIn(wanted.columns, table) : undefined;
  if (!columns && wanted.layout) return { layout: wanted.layout, picks: picksFor(wanted.layout, table) };
  if (!columns) {
    const all = withoutIndex(filledIn(table));
    const numeric = all.filter(isNumeric);
    columns = byName({ name: 'position', size: 3 }, all) ?? byName({ name: 'position', size: 2 }, all);
    columns ??= numeric.length > 3 ? [] : numeric;
  }
  const layout = wanted.layout ?? layoutFor(columns.length, wanted, table);
  const drawn = sizeOf(layout.fields.filter(isDrawn));
  if (columns.length !== drawn && columns.length !== sizeOf(layout.fields))
    throw invalid(
      `columns=${quote(wanted.columns)} lists ${counted(columns.length, 'column')}, but the layout takes ${drawn}`,
    );
  return { layout, picks: inOrder(layout, columns) };
}
