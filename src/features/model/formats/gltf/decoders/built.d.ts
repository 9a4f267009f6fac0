// Modules that scripts/decoders-plugin.js makes.

/** A decoder of this folder, with its library, as the text of a worker. */
declare module 'built:*-worker' {
  export const script: string;
  /** Gzipped, in base64. Missing where the library embeds its own WebAssembly. */
  export const wasm: string | undefined;
}

/** The factory of an Emscripten library. */
declare module 'built:*-library' {
  /** Caps the library's memory at what a result of this size can need. */
  export function limitMemory(resultBytes: number): void;
  export default function create(options: {
    wasmBinary: ArrayBuffer | undefined;
    print(text: string): void;
    printErr(text: string): void;
  }): Promise<unknown>;
}
