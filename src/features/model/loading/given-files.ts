// The files of a model's `source`. A separate chunk, loaded only by pages that set that property.

import { expected } from '../../../diagnostics/diagnostic.js';
import { anyOf } from '../../../diagnostics/wording.js';
import { getOrAdd } from '../../../support/collections.js';
import { loadFailed } from '../../files/index.js';
import { formatOfName } from '../formats/detect.js';
import { FORMATS } from '../formats/format.js';
import type { Download } from './download.js';
import { blobOf, isInline, type ModelFiles } from './model-files.js';

/** What macOS writes beside each file on a foreign disk or in a zip archive, with the same extension. */
const APPLE_DOUBLE = /(^|\/)\._[^/]*$/;

const isBlob = (input: unknown): input is Blob => /Blob|File\]/.test(Object.prototype.toString.call(input));

const pathOf = (file: Partial<File>): string => file.webkitRelativePath || (file.name ?? 'source');

/** A path's segments in reverse order, with "." and ".." resolved. A final empty segment stands for the root. */
function stepsOf(path: string): string[] {
  const steps: string[] = [];
  for (const step of path.normalize().toLowerCase().split(/[\\/]/)) {
    if (step === '..') steps.shift();
    else if (step && step !== '.') steps.unshift(step);
  }
  return [...steps, ''];
}

/** The files whose paths share the most trailing segments with `url`, taken relative to the model's `folder`. */
function bestMatches(files: readonly Blob[], url: string, folder: string): Blob[] {
  // Unlike decodeURI, this leaves a stray "%" as it is.
  const decoded = new URLSearchParams(`_=${url.replace(/[+&]/g, encodeURIComponent)}`).get('_')!;
  const wanted = [decoded, url].map((path) => stepsOf(folder + path));
  const scores = files.map((file) => {
    const steps = stepsOf(pathOf(file));
    const shared = Math.max(
      ...wanted.map((path) => [...path, null].findIndex((step, index) => step !== steps[index])),
    );
    // Case decides only between files that are otherwise alike.
    return shared && shared + Number(decoded.endsWith(pathOf(file).replace(/.*\//s, ''))) / 2;
  });
  const best = scores.reduce((a, b) => Math.max(a, b), 1);
  return files.filter((_, index) => scores[index] === best);
}

function listOf(source: unknown): Blob[] {
  if (isBlob(source)) return [source];
  if ('byteLength' in Object(source)) return [new Blob([source as BufferSource])];
  const files = typeof source === 'object' ? Array.from(source as ArrayLike<unknown>) : [];
  if (files.length && files.every(isBlob)) return files;
  throw expected('"source" to be a File, Blob, ArrayBuffer or typed array, or a list of Files');
}

export function filesInMemory(source: unknown, download: Download, signal: AbortSignal): ModelFiles {
  const files = listOf(source);
  const isModel = (file: Blob): boolean => !!formatOfName(pathOf(file)) && !APPLE_DOUBLE.test(pathOf(file));
  const main = files.length > 1 ? files.find(isModel) : files[0];
  if (!main)
    throw expected(
      `one of the files of "source" to be ${anyOf([...FORMATS.values()].flatMap(({ extensions }) => extensions).map((end) => `.${end}`))}`,
    );
  const path = pathOf(main);
  /** The folder that the model first looked for each file in. */
  const soughtIn = new Map<Blob, string>();
  return {
    name: path,
    path,
    main: async () => new Uint8Array(await main.arrayBuffer()),
    async named(name) {
      if (isInline(name)) return blobOf(await download.fetch(name, signal, 'omit'));
      const [file, rival] = bestMatches(files, name, path.slice(0, path.lastIndexOf('/') + 1));
      if (!file) throw loadFailed(name, 'it is not among the files given. Give it together with the model');
      const [, folder] = stepsOf(name);
      // Chromium renames the second of two dropped files with one name, and the first must not stand for both.
      const isTaken = folder && folder !== getOrAdd(soughtIn, file, () => folder);
      if (rival || isTaken)
        throw loadFailed(name, 'its name alone does not tell which file is meant. Give the whole folder');
      return file;
    },
  };
}
