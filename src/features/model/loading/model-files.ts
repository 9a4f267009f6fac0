import { resolveUrl } from '../../../kernel/element/urls.js';
import { loadFailed, pauser, type Arrival, type Download } from '../../files/index.js';

export type Pieces = AsyncIterable<Uint8Array<ArrayBuffer>>;

/** Gets a file's pieces as they arrive, and hands on those that are to be gathered. */
export type Divert = (pieces: Pieces) => Pieces;

export async function joined(
  pieces: readonly Uint8Array[],
  pause: () => Promise<void>,
): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
    await pause();
  }
  return bytes;
}

/** Where a model, and the files that it names, come from. */
export interface ModelFiles {
  /** The model's URL or file name, for messages. */
  readonly name: string;
  /** `name` without a query or fragment, to detect the format by. */
  readonly path: string;
  main(divert?: Promise<Divert | undefined>): Promise<Uint8Array<ArrayBuffer>>;
  named(url: string): Promise<Blob>;
  /** For files that are at hand: as `named`, but it gives nothing for a file that is not among them. */
  find?(url: string): Promise<Blob> | undefined;
}

export const isInline = (url: string): boolean => /^\s*data:/i.test(url);

export const blobOf = ({ chunks, type }: Arrival): Blob => new Blob(chunks, { type });

export function filesAtUrl(
  url: string,
  credentials: RequestCredentials,
  download: Download,
  signal: AbortSignal,
): ModelFiles {
  let base = url;
  return {
    name: url,
    path: url.replace(/[?#].*/s, ''),
    async main(divert) {
      const { chunks, from } = await download.open(url, signal, credentials);
      const pieces = [];
      base = from;
      for await (const piece of (await divert)?.(chunks) ?? chunks) pieces.push(piece);
      return pieces.length === 1 ? pieces[0] : joined(pieces, pauser(signal));
    },
    async named(name) {
      if (isInline(name)) return blobOf(await download.fetch(name, signal, credentials));
      const target = resolveUrl(name, base);
      if (!target)
        throw loadFailed(
          name,
          'the model has no folder to look in. Use a GLB, or give "source" all its files',
        );
      // A model from anywhere must not be able to send the page's visitors to a host of its choosing.
      if (![url, base, location.href].some((named) => new URL(named).origin === new URL(target).origin))
        throw loadFailed(target, "it is on neither the page's host nor the model's. Put it beside the model");
      return blobOf(await download.fetch(target, signal, credentials));
    },
  };
}
