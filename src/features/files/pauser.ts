/** Milliseconds of work before the page gets a turn. */
const WORK_SLICE = 12;

/** Gives the page a turn after each slice. It waits for a message, since a hidden tab slows timers to one a second. */
export function pauser(signal: AbortSignal): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since > WORK_SLICE) {
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(0);
      });
      port1.close();
      since = performance.now();
    }
    signal.throwIfAborted();
  };
}
