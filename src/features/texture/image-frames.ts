// Tells whether an image file may have several frames. An `<img>` says nothing of that, so the file's start is read again.

import { absoluteUrl } from '../../kernel/element/urls.js';
import type { CrossOrigin, Loads } from './find-image.js';

/** The names of the formats that never animate. */
const STILL_URL = /^data:image\/(jpe?g|svg)|^(?!data:)[^?#]*\.(jpe?g|svgz?|bmp|ico)($|[?#])/i;

/** The first of these in a file decides. APNG and WebP declare their frames before any pixels, and GIF never does. */
const DECIDING = /^(GIF8)|^.PNG[^]*?(?:(acTL)|IDAT)|^RIFF[^]*?(?:(ANIM)|VP8[ L])|^(?!.PNG|RIFF)[^]{4}/;
const TYPES = ['image/gif', 'image/png', 'image/webp'];

/** Metadata that is longer than this, in bytes, is not read through. */
const LONGEST_HEAD = 2 ** 20;

/** The bytes of an image that has just loaded, from the browser's cache if they are there. */
export async function imageBytes(
  url: string,
  crossOrigin: CrossOrigin,
  signal: AbortSignal,
): Promise<Response> {
  // A page's `connect-src` may forbid fetching even a data URL.
  const [, base64] = /^data:[^,]*;base64,(.*)/s.exec(url) ?? [];
  if (base64)
    return new Response(Uint8Array.from(atob(decodeURIComponent(base64)), (letter) => letter.charCodeAt(0)));
  const credentials = crossOrigin === 'use-credentials' ? 'include' : undefined;
  return fetch(url, { signal, credentials, cache: 'force-cache' });
}

async function readType(url: string, crossOrigin: CrossOrigin, signal: AbortSignal): Promise<string> {
  const reader = (await imageBytes(url, crossOrigin, signal))
    .body!.pipeThrough(new TextDecoderStream('latin1'))
    .getReader();
  let head = '';
  let match: RegExpExecArray | null = null;
  while (!match && head.length < LONGEST_HEAD) {
    const { value } = await reader.read();
    if (value === undefined) break;
    match = DECIDING.exec((head += value));
  }
  void reader.cancel();
  return TYPES.find((_, index) => match?.[index + 1]) ?? '';
}

/** The MIME type of an image that may animate, once that is known, if the browser can decode its frames. */
export function animatedType(
  src: string,
  base: string,
  { still, crossorigin }: { still?: boolean; crossorigin: CrossOrigin },
  loads: Loads,
): string | undefined {
  const url = absoluteUrl(src, base);
  if (still || !('ImageDecoder' in globalThis) || STILL_URL.test(url)) return undefined;
  // The image itself has loaded, so a file that cannot be read again just stays still.
  return loads.load(`frames ${crossorigin} ${url}`, (signal) =>
    readType(url, crossorigin, signal).catch(() => ''),
  );
}
