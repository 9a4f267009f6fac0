// The code that unpacks compressed data is fetched only for a file that has some, together with its decoder.

import { Chunk } from '../../../../kernel/chunk.js';
import { checkWasm } from './decoders/wasm-check.js';
import type { Entry } from './entry.js';

/** Makes the function that fetches the code for one kind of compression. */
export function unpacker<Module>(
  purpose: string,
  importCode: () => Promise<Module>,
  importDecoder: () => Promise<unknown>,
): () => Promise<Module> {
  const chunk = new Chunk(purpose, importCode, [new Chunk(purpose, importDecoder)]);
  return async () => chunk.module ?? checkWasm(purpose).then(() => chunk.load());
}

/** A buffer view's meshopt extension, if it has one. */
export const meshoptOf = (view: Entry): Entry | undefined =>
  view.extension('KHR_meshopt_compression') ?? view.extension('EXT_meshopt_compression');
