import { getOrAdd } from '../support/collections.js';

/** What a feature or an add-on brings: entries by kind, and then by name. `entries/extend.ts` lists the public kinds. */
export type Extension = Readonly<Record<string, Readonly<Record<string, unknown>>>>;

/** The entries of one kind, by name. */
export class Registry<Entry> extends Map<string, Entry> {
  /** The first answer that an entry gives. */
  ask<Answer>(question: (entry: Entry) => Answer): Answer | undefined {
    for (const entry of this.values()) {
      const answer = question(entry);
      if (answer) return answer;
    }
    return undefined;
  }
}

const registries = new Map<string, Registry<unknown>>();

/** Whoever reads a kind declares what its entries are. So the kernel need not know the features' kinds. */
export const registry = <Entry>(kind: string): Registry<Entry> =>
  getOrAdd(registries, kind, () => new Registry()) as Registry<Entry>;

/** Counts calls of `use`. */
export let useCount = 0;
/** Called after each `use`. */
export const useListeners = new Set<() => void>();

/** The one way in, for features and add-ons alike. */
export function use(...extensions: Extension[]): void {
  for (const [kind, entries] of extensions.flatMap(Object.entries<Extension[string]>))
    for (const name in entries) registry(kind).set(name, entries[name]);
  useCount++;
  for (const listener of [...useListeners]) listener();
}
