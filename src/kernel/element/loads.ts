import { toDiagnostic, type Diagnostic } from '../../diagnostics/diagnostic.js';

/** `signal` aborts when nothing wants the result any more, whether or not it has arrived. */
export type Loader<Value> = (signal: AbortSignal) => Promise<Value>;

export interface Load<Value> {
  value?: Value;
  problem?: Diagnostic;
}

interface SharedLoad extends Load<unknown> {
  controller: AbortController;
  users: Set<() => void>;
}

const loads = new Map<string, SharedLoad>();

const MOST_TRIES = 6;

/** Retries a transient failure with exponential backoff. The diagnostic stands meanwhile, so nothing waits for it. */
async function run(load: SharedLoad, loader: Loader<unknown>, tries = 1): Promise<void> {
  const { signal } = load.controller;
  if (signal.aborted) return;
  try {
    load.value = await loader(signal);
    load.problem = undefined;
  } catch (caught) {
    load.problem = toDiagnostic(caught);
    if (load.problem.mayPass && tries < MOST_TRIES)
      setTimeout(() => void run(load, loader, tries + 1), 250 * 4 ** tries);
  }
  for (const user of load.users) user();
}

/** Starts a load, or joins the one under the same key. `onSettled` identifies the caller, and so must be unique. */
export function joinLoad<Value>(
  key: string,
  loader: Loader<Value>,
  onSettled: () => void,
): { load: Load<Value>; leave(): void } {
  let load = loads.get(key);
  // Whoever asks after a failure gets a new try.
  if (!load || load.problem) {
    loads.set(key, (load = { controller: new AbortController(), users: new Set() }));
    void run(load, loader);
  }
  const joined = load;
  joined.users.add(onSettled);
  return {
    load: joined as Load<Value>,
    leave() {
      joined.users.delete(onSettled);
      if (joined.users.size) return;
      joined.controller.abort();
      if (loads.get(key) === joined) loads.delete(key);
    },
  };
}
