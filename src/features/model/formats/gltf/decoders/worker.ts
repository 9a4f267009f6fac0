import type { Bytes } from '../container.js';

/** Every result keeps its bulk data in `arrays`, whose buffers are transferred from the worker and not copied. */
export interface Decoded {
  arrays: Bytes[];
}

/** Makes a decoder from its WebAssembly. The decoder throws on corrupt data. */
export type Start<Job, Result extends Decoded> = (
  wasm: ArrayBuffer | undefined,
) => Promise<(job: Job) => Result>;

/** Emscripten's options, to keep its remarks on corrupt data out of the console. */
export const QUIET = { print(): void {}, printErr(): void {} };

/** The worker's loop. Answers the first message, the WebAssembly, with `true`, then runs jobs. Failure is `null`. */
export function serve<Job>(start: Start<Job, Decoded>): void {
  let decode: ((job: Job) => Decoded) | undefined;
  onmessage = async ({ data }) => {
    try {
      const result = decode?.(data);
      decode ??= await start(data);
      postMessage(result ?? true, { transfer: result?.arrays.map(({ buffer }) => buffer) });
    } catch {
      postMessage(null);
    }
  };
}
