import type { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { anyOf, quote } from '../../../../diagnostics/wording.js';
import { getOrAdd } from '../../../../support/collections.js';
import { invalidModel } from '../reading.js';

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isWhole = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;
const fitsFloat = (value: unknown): boolean => typeof value === 'number' && isFinite(Math.fround(value));

function show(value: unknown): string {
  if (value === undefined || value === null) return 'missing';
  if (typeof value === 'string') return quote(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return isObject(value) ? 'an object' : String(value);
}

/** Unique names, for an attribute to choose by: a second "Walk" becomes "Walk (2)". */
export function distinctNames(entries: readonly Entry[]): string[] {
  const names = entries.map(({ name }) => name.trim());
  const written = new Set(names);
  const counts = new Map<string, number>();
  return names.map((name) => {
    let count = (counts.get(name) ?? 0) + 1;
    while (count > 1 && written.has(`${name} (${count})`)) count++;
    counts.set(name, count);
    return name && count > 1 ? `${name} (${count})` : name;
  });
}

/** An object in a file's JSON. Each read checks the type, and errors give the JSON path. */
export class Entry {
  readonly #fields: Record<string, unknown>;
  #lists?: Map<string, Entry[]>;

  constructor(
    value: unknown,
    /** Such as `meshes[0].primitives[1]`. */
    readonly path = '',
  ) {
    if (!isObject(value)) throw invalidModel(`${path || 'its JSON'} is ${show(value)}; expected an object`);
    this.#fields = value;
  }

  /** A name is never essential, so one of the wrong type is not an error. */
  get name(): string {
    const { name } = this.#fields;
    return typeof name === 'object' ? '' : String(name ?? '');
  }

  /** Exporters write `null` for what they do not have. */
  has(key: string): boolean {
    return this.#fields[key] != null;
  }

  /** In the message, `cause` follows this entry's path. */
  fault(cause: string): Diagnostic {
    return invalidModel(`${this.path} ${cause}`);
  }

  number(key: string, fallback?: number): number {
    return this.#read(key, fallback, 'a finite number', fitsFloat);
  }

  /** 0 if the field is missing, and Infinity past the range of a 32-bit float. */
  distance(key: string): number {
    const value = this.#read<number>(
      key,
      0,
      'a number from 0',
      (value) => typeof value === 'number' && value >= 0,
    );
    return fitsFloat(value) ? value : Infinity;
  }

  whole(key: string, fallback?: number): number {
    return this.#read(key, fallback, 'a whole number from 0', isWhole);
  }

  text(key: string, fallback?: string): string {
    return this.#read(key, fallback, 'text', (value) => typeof value === 'string');
  }

  flag(key: string, fallback = false): boolean {
    return this.#read(key, fallback, 'true or false', (value) => typeof value === 'boolean');
  }

  /** As many numbers as the fallback has. */
  numbers<List extends readonly number[]>(key: string, fallback: List): List {
    const { length } = fallback;
    return this.#read(
      key,
      fallback,
      `${length} finite numbers`,
      (value) => Array.isArray(value) && value.length === length && value.every(fitsFloat),
    );
  }

  oneOf<const Option extends string | number>(
    key: string,
    options: readonly Option[],
    fallback?: Option,
  ): Option {
    const value = (this.#fields[key] ?? fallback) as Option;
    if (options.includes(value)) return value;
    throw this.#wrong(key, value, anyOf(options.map(String)));
  }

  /** The table's item for the field's value. */
  lookUp<Value>(key: string, table: ReadonlyMap<string | number, Value>, fallback?: string | number): Value {
    return table.get(this.oneOf(key, [...table.keys()], fallback))!;
  }

  list(key: string): unknown[] {
    return this.#read(key, [], 'a list', Array.isArray);
  }

  /** An empty entry if the field is missing. */
  child(key: string): Entry {
    return new Entry(this.#fields[key] ?? {}, this.#pathTo(key));
  }

  extension(name: string): Entry | undefined {
    const extensions = this.has('extensions') && this.child('extensions');
    return extensions && extensions.has(name) ? extensions.child(name) : undefined;
  }

  /** Gives the same `Entry` objects each time, so that they can be cache keys. */
  children(key: string): Entry[] {
    return getOrAdd((this.#lists ??= new Map()), key, () =>
      this.list(key).map((item, i) => new Entry(item, `${this.#pathTo(key)}[${i}]`)),
    );
  }

  /** The item of `table` at the index that the field holds. */
  item<Item>(key: string, table: readonly Item[]): Item {
    return table[this.#index(key, this.#fields[key], table)];
  }

  optionalItem<Item>(key: string, table: readonly Item[]): Item | undefined {
    return this.has(key) ? this.item(key, table) : undefined;
  }

  /** A list of indices into a table. */
  indices(key: string, table: readonly unknown[]): number[] {
    return this.list(key).map((value, i) => this.#index(`${key}[${i}]`, value, table));
  }

  #index(key: string, value: unknown, { length }: readonly unknown[]): number {
    if (isWhole(value) && value < length) return value;
    throw this.#wrong(
      key,
      value,
      length ? `an index from 0 to ${length - 1}` : 'an index, but its table is empty',
    );
  }

  #read<Value>(
    key: string,
    fallback: Value | undefined,
    wanted: string,
    fits: (value: unknown) => boolean,
  ): Value {
    const value = this.#fields[key];
    if (value == null && fallback !== undefined) return fallback;
    if (fits(value)) return value as Value;
    throw this.#wrong(key, value, wanted);
  }

  #wrong(key: string, value: unknown, wanted: string): Diagnostic {
    return invalidModel(`${this.#pathTo(key)} is ${show(value)}; expected ${wanted}`);
  }

  #pathTo(key: string): string {
    return this.path ? `${this.path}.${key}` : key;
  }
}
