import { asDiagnostic, type Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { getOrAdd } from '../../../../support/collections.js';
import { probeAlpha } from '../../../texture/index.js';
import { decodeImage, type Reading } from '../reading.js';

export interface SideFile {
  blob: Blob;
  /** The URL of the file's folder, relative to the model: empty, or ending in a slash. */
  folder: string;
}

/**
 * The relative URLs to try for a path from the author's machine, the likeliest first. An absolute path keeps
 * only its last segments, so a file never sends the page to another host.
 */
function placesOf(path: string, folder: string): Set<string> {
  const written = path.replace(/^"(.*)"$/, '$1');
  const steps = written
    .split(/[\\/]+/)
    .filter((step) => step && step !== '.')
    .map(encodeURIComponent);
  const isAbsolute = /^([a-z]+:)?[\\/]/i.test(written);
  const tails = isAbsolute ? [steps.slice(-1), steps.slice(-2)] : [steps, steps.slice(-1)];
  return new Set(tails.map((tail) => folder + tail.join('/')));
}

/** Fetches a file that the model names by a path. If every URL fails, reports the first failure. */
export async function fetchSideFile(
  reading: Reading,
  path: string,
  folder = '',
): Promise<SideFile | undefined> {
  const problems: Diagnostic[] = [];
  for (const url of placesOf(path, folder)) {
    try {
      return { blob: await reading.fetch(url), folder: url.slice(0, url.lastIndexOf('/') + 1) };
    } catch (caught) {
      problems.push(asDiagnostic(caught));
    }
  }
  reading.report(problems[0]);
  return undefined;
}

const probed = new WeakMap<ImageBitmap, boolean>();

/** OBJ and PLY cannot say that a colour map needs alpha blending, so its pixels decide. A JPEG has no alpha. */
export const hasAlpha = (image: ImageBitmap, path: string): boolean =>
  getOrAdd(
    probed,
    image,
    () => !/\.jpe?g"?$/i.test(path) && probeAlpha(image, image.width, image.height, path),
  );

/** An image that is missing or cannot be decoded is only reported, since the mesh can be shown without it. */
export async function fetchImage(
  reading: Reading,
  path: string,
  folder = '',
): Promise<ImageBitmap | undefined> {
  const file = await fetchSideFile(reading, path, folder);
  try {
    return file && ((await decodeImage(file.blob, `"${path}"`, false)) as ImageBitmap);
  } catch (caught) {
    reading.report(asDiagnostic(caught));
    return undefined;
  }
}
