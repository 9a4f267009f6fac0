// A file is requested as soon as markup names it, and the response is kept for the chunk that will read it.

import type { Dependencies } from '../../kernel/element/dependencies.js';
import { joinLoad } from '../../kernel/element/loads.js';

/** The requests that no reader has taken yet. Each takes the signal that is to abort it from then on. */
const untaken = new Map<string, (signal: AbortSignal) => Promise<Response>>();

/** Requests a file whose reader is on its way. Unless the reader takes it, it is dropped once a round does not ask for it. */
export function requestEarly(
  deps: Dependencies,
  url: string,
  credentials: RequestCredentials = 'same-origin',
): void {
  const key = `${credentials} ${url}`;
  const request = async (signal: AbortSignal): Promise<void> => {
    const controller = new AbortController();
    const response = fetch(url, { signal: controller.signal, credentials });
    untaken.set(key, (taker) => (taker.addEventListener('abort', () => controller.abort()), response));
    signal.onabort = () => untaken.delete(key) && controller.abort();
    // The reader reports a failure.
    response.catch(() => {});
  };
  deps.hold(key, () => ({ release: joinLoad(key, request, () => {}).leave }));
}

/** As `fetch`, but it takes over an early request for the file if there is one. */
export function requestFile(
  url: string,
  signal: AbortSignal,
  credentials: RequestCredentials = 'same-origin',
): Promise<Response> {
  const key = `${credentials} ${url}`;
  const take = untaken.get(key);
  untaken.delete(key);
  return take?.(signal) ?? fetch(url, { signal, credentials });
}
