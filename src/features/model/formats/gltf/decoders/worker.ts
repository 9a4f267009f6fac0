import type { Bytes } from '../container.js';

/** Every result keeps its long data in `arrays`, which leave the worker without a copy. */
export interface Decoded {
  arrays: Bytes[];
}

/** Makes a decoder from its WebAssembly. The decoder throws on corrupt data. */
export type Start<Job, Result extends Decoded> = (
  wasm: ArrayBuffer | undefined,
) => Promise<(job: Job) => Result>;

/** Emscripten's options, to keep its remarks on corrupt data out of the console. */
export const QUIET = { print(): void {}, printErr(): void {} };

/** Answers each message: first the WebAssembly, with `true`, and then jobs. What fails is answered with `null`. */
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
