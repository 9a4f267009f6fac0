import { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Picture } from '../../gpu/picture.js';
import { Chunk } from '../../kernel/chunk.js';
import type { Loader } from '../../kernel/element/loads.js';
import { absoluteUrl } from '../../kernel/element/urls.js';

export type CrossOrigin = 'anonymous' | 'use-credentials';

export interface Loads {
  load<Value>(key: string, loader: Loader<Value>): Value | undefined;
}

export const IMAGES = new Chunk('textures', () => import('./images.js'));

export const MEDIA_URL =
  /^data:(video|audio)|^(?!data:)[^?#]*\.(mp[34]|m4[av]|web[ma]|og[gav]|mov|wav|flac)($|[?#])/i;

/** The file arrived, and does not claim to be an image. */
export class NotAnImage extends Diagnostic {}

/** Loads through an `<img>`, so that a page's `img-src` policy, SVG and EXIF rotation all work as they do in HTML. */
function requestImage(
  url: string,
  crossOrigin: CrossOrigin,
  signal: AbortSignal,
): Promise<HTMLImageElement | undefined> {
  const image = new Image();
  // A local file fails a CORS request with no reason given. Without CORS it loads, and we can say what is wrong.
  if (!url.startsWith('file:')) image.crossOrigin = crossOrigin;
  return new Promise<HTMLImageElement | undefined>((resolve) => {
    image.onload = () => resolve(image);
    image.onerror = signal.onabort = () => resolve(undefined);
    image.src = url;
  }).then((loaded) => {
    if (!loaded) image.src = '';
    return loaded;
  });
}

async function loadImage(url: string, crossOrigin: CrossOrigin, signal: AbortSignal): Promise<Picture> {
  const request = (): Promise<HTMLImageElement | undefined> => requestImage(url, crossOrigin, signal);
  // Fetch the image and the chunk that reads it in parallel.
  const [image, { loadedPicture, secondTry }] = await Promise.all([request(), IMAGES.load()]);
  return loadedPicture(image ?? (await secondTry(url, crossOrigin, signal, request)));
}

/** The picture at a URL, once it has loaded, or "media" if the file may be a video or a sound. */
export function findImage(
  src: string,
  base: string,
  crossOrigin: CrossOrigin,
  loads: Loads,
): Picture | 'media' | undefined {
  const url = absoluteUrl(src, base);
  if (MEDIA_URL.test(url)) return 'media';
  try {
    return loads.load(`image ${crossOrigin} ${url}`, (signal) => loadImage(url, crossOrigin, signal));
  } catch (caught) {
    if (caught instanceof NotAnImage) return 'media';
    throw caught;
  }
}
