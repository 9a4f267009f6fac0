import { getOrAdd } from '../support/collections.js';
import { nextId } from '../support/identity.js';

export type NumberArray =
  | Float64Array
  | Float32Array
  | Int32Array
  | Uint32Array
  | Int16Array
  | Uint16Array
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray;

export interface ByteRange {
  start: number;
  end: number;
}

const MOST_RANGES_KEPT = 1024;

/** A long list of numbers. Its identity keys a GPU buffer, and its version says when to upload again. */
export class Data {
  readonly id = nextId();
  version = 0;
  /** The bytes came with no type of their own, from a file or an `ArrayBuffer`. */
  isRawBytes = false;
  /** The page holds the array, and may change it in place. */
  isShared = false;
  #watchers?: Set<WeakRef<() => void>>;
  #pruneAt = 64;
  #recentRanges: ByteRange[] = [];
  #derived?: Map<string, { data: Data; madeFrom: number }>;

  constructor(
    public array: NumberArray,
    public tupleSize?: number,
  ) {}

  /** Records a change made in place: to some of the bytes, or to all. */
  invalidate(range?: ByteRange): void {
    this.version++;
    if (!range || this.#recentRanges.length >= MOST_RANGES_KEPT) this.#recentRanges = [];
    if (range) this.#recentRanges.push(range);
    const watchers = this.#watchers;
    this.#watchers = undefined;
    watchers?.forEach((watcher) => watcher.deref()?.());
  }

  /** Calls a watcher on the next change. The reference is weak, since the page's array may outlive its meshes. */
  watchOnce(watcher: WeakRef<() => void>): void {
    const watchers = (this.#watchers ??= new Set()).add(watcher);
    if (watchers.size < this.#pruneAt) return;
    for (const other of watchers) if (!other.deref()) watchers.delete(other);
    this.#pruneAt = 2 * watchers.size + 64;
  }

  /** What changed after `version`, or `undefined` if it may be everything. */
  changesSince(version: number): ByteRange[] | undefined {
    const first = this.#recentRanges.length - (this.version - version);
    return first < 0 ? undefined : this.#recentRanges.slice(first);
  }

  /** A cached conversion of the numbers. The result keeps its identity through changes, and so its GPU buffer. */
  derive(form: string, convert: (array: NumberArray) => NumberArray): Data {
    const entry = getOrAdd((this.#derived ??= new Map()), form, () => ({
      data: new Data(convert(this.array)),
      madeFrom: this.version,
    }));
    if (entry.madeFrom !== this.version) {
      entry.data.array = convert(this.array);
      entry.data.invalidate();
      entry.madeFrom = this.version;
    }
    return entry.data;
  }
}

/** "Float32Array" and the like. Unlike `instanceof`, this works for an array from an iframe. */
export function arrayType(array: NumberArray): string {
  return array[Symbol.toStringTag];
}
