import { Diagnostic } from '../../../../../diagnostics/diagnostic.js';

const EMPTY_WASM = [0, 97, 115, 109, 1, 0, 0, 0];

/** Call before fetching a decoder, which is large. */
export async function checkWasm(purpose: string): Promise<void> {
  try {
    await WebAssembly.compile(new Uint8Array(EMPTY_WASM));
  } catch {
    throw new Diagnostic(
      'unsupported',
      `${purpose} needs WebAssembly, which this page blocks. Add 'wasm-unsafe-eval' to the script-src of its Content-Security-Policy.`,
    );
  }
}
