import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { ModelImage } from '../../pbr/index.js';
import type { Model } from '../model.js';

/** What the reader of a format can ask for. */
export interface Reading {
  /** A file that the model names, by a URL relative to the model. Throws a `Diagnostic` that names it and the cause. */
  fetch(url: string): Promise<Blob>;
  /**
   * Yields to the event loop if the time slice is used up, and throws if the load was aborted. It is cheap, and
   * is to be awaited after every few milliseconds of work.
   */
  pause(): Promise<void>;
  /** Reports a problem that does not stop the model from being shown. */
  report(problem: Diagnostic): void;
  /** Shows what has been read so far. */
  show(model: Model): void;
  /** The WebGL extensions that this GPU has. */
  gpuExtensions(): readonly string[];
}

/** Turns a file into a model, or throws a `Diagnostic`. The caller adds the file's name to the message. */
export type Reader = (bytes: Uint8Array<ArrayBuffer>, reading: Reading) => Promise<Model>;

/** `cause` finishes the sentence "the file did not load: …". */
export const invalidModel = (cause: string): Diagnostic => new Diagnostic('invalid-model', `${cause}.`);

/** With `isUvFromTop` false, the image is flipped so that its bottom row is at v = 0. */
export async function decodeImage(file: Blob, name: string, isUvFromTop: boolean): Promise<ModelImage> {
  try {
    return await createImageBitmap(file, {
      imageOrientation: isUvFromTop ? 'from-image' : 'flipY',
      premultiplyAlpha: 'none',
      colorSpaceConversion: 'none',
    });
  } catch {
    throw new Diagnostic('load-failed', `the browser cannot decode the texture ${name} as an image.`);
  }
}

export type Pausing = Pick<Reading, 'pause'>;

/** Does work on `count` items a range at a time, and lets the page run between ranges. */
export async function inSteps(
  { pause }: Pausing,
  count: number,
  work: (start: number, end: number) => void,
  step = 1 << 14,
): Promise<void> {
  for (let start = 0; start < count; start += step) {
    work(start, Math.min(count, start + step));
    await pause();
  }
}

/** Making a blob copies its bytes, but joining blobs does not. */
export async function toBlob(bytes: Uint8Array<ArrayBuffer>, reading: Pausing): Promise<Blob> {
  const parts: Blob[] = [];
  await inSteps(
    reading,
    bytes.length,
    (start, end) => parts.push(new Blob([bytes.subarray(start, end)])),
    1 << 21,
  );
  return new Blob(parts);
}
