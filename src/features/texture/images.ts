import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { Picture } from '../../gpu/picture.js';
import { copyToCanvas, scratchContext } from '../../support/canvas-2d.js';
import { checkFile, loadFailed, SERVE_THE_FOLDER, showUrl } from '../files/index.js';
import { NotAnImage } from './find-image.js';

const TILE_SIDE = 1024;
/** The width and height of an SVG that gives no size of its own. */
const DEFAULT_SIDE = 300;

export function blocked(url: string): Diagnostic {
  const cause = url.startsWith('file:')
    ? `it is a local file, which browsers keep from WebGL on a file:// page. ${SERVE_THE_FOLDER}`
    : 'it comes from another origin, and was loaded without CORS. Give the element crossorigin="anonymous"';
  return new Diagnostic('image-blocked', `the browser blocks ${showUrl(url)}: ${cause}.`);
}

export function hasClearTexels(rgba: ArrayLike<number>, opaque = 255): boolean {
  for (let i = 3; i < rgba.length; i += 4) if (rgba[i] < opaque) return true;
  return false;
}

/** Whether an image has pixels that are not opaque. Throws if the browser will not let WebGL read it. */
export function probeAlpha(image: CanvasImageSource, width: number, height: number, url: string): boolean {
  const [across, down] = [Math.min(width, TILE_SIDE), Math.min(height, TILE_SIDE)];
  const context = scratchContext(across, down);
  context.fillRect(0, 0, across, down);
  // Multiplying the alphas of all tiles into one keeps a single clear pixel, which scaling down would lose.
  context.globalCompositeOperation = 'destination-in';
  for (let y = 0; y < height; y += down) {
    for (let x = 0; x < width; x += across)
      context.drawImage(image, Math.max(-x, across - width), Math.max(-y, down - height), width, height);
  }
  try {
    return hasClearTexels(context.getImageData(0, 0, across, down).data);
  } catch {
    throw blocked(url);
  }
}

/** With `copies`, the picture holds a copy of the pixels and no reference to the element. */
export function imagePicture(image: HTMLImageElement, copies = false): Picture {
  const { currentSrc, naturalWidth, naturalHeight } = image;
  const [width, height] = [naturalWidth || DEFAULT_SIDE, naturalHeight || DEFAULT_SIDE];
  // Browsers disagree on how large an SVG is when WebGL reads it.
  const isDrawing = !naturalWidth || /^data:image\/svg|\.svgz?($|[?#])/i.test(currentSrc);
  const face = isDrawing || copies ? copyToCanvas(image, width, height) : image;
  return Object.assign(new Picture([face], width, height), {
    hasAlpha: probeAlpha(face, width, height, currentSrc),
  });
}

/** The picture in an image that has finished loading a URL. */
export function loadedPicture(image: HTMLImageElement): Picture {
  // Chromium reads an SVG that has only a viewBox at the element's size, and reads nothing if the element has none.
  return imagePicture(Object.assign(image, { width: image.naturalWidth, height: image.naturalHeight }));
}

/** Retries an image that has just failed to load. Throws a diagnostic with the cause if it still fails. */
export async function secondTry(
  url: string,
  crossOrigin: string,
  signal: AbortSignal,
  request: () => Promise<HTMLImageElement | undefined>,
): Promise<HTMLImageElement> {
  if (url.startsWith('file:')) throw loadFailed(url, 'there is no such file, or it is not an image');
  // An <img> error gives no cause, so ask again with fetch(), which also replaces a cached response that lacks CORS.
  const type = url.startsWith('data:') ? url.slice(5) : await checkFile(url, signal, crossOrigin);
  if (!type.startsWith('image/')) throw new NotAnImage('load-failed', '');
  const image = await request();
  if (image) return image;
  throw loadFailed(url, 'the browser cannot decode it as an image');
}

export { animatedType } from './image-frames.js';
