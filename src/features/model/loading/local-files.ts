// Files that are at hand, given by the page or in an archive: which is the model, and which does it mean by a name.

import { anyOf } from '../../../diagnostics/wording.js';
import { getOrAdd } from '../../../support/collections.js';
import { loadFailed } from '../../files/index.js';
import { formatNames } from '../formats/detect.js';
import { formatOfName } from '../formats/format-name.js';
import { FORMATS } from '../formats/format.js';
import { percentDecoded } from '../formats/plain/percent.js';
import type { ModelFiles } from './model-files.js';

export interface LocalFile {
  readonly path: string;
  blob(): Promise<Blob>;
}

/** What macOS writes beside each file on a foreign disk or in a zip archive, with the same extension. */
const APPLE_DOUBLE = /(^|\/)\._[^/]*$/;

export const firstModel = <File extends LocalFile>(files: readonly File[]): File | undefined =>
  files.find(({ path }) => formatOfName(path) && !APPLE_DOUBLE.test(path));

export const archivesAmong = <File extends LocalFile>(files: readonly File[]): File[] =>
  files.filter(({ path }) => /\.zip$/i.test(path) && !APPLE_DOUBLE.test(path));

/** ".gltf, .glb or …", for a message. */
export const modelEndings = (): string =>
  anyOf([...new Set(formatNames().flatMap((name) => FORMATS.get(name)!.extensions))].map((end) => `.${end}`));

/**
 * A path's segments in reverse order, with "." and ".." resolved. A final empty segment stands for the root.
 * ".jpeg" counts as ".jpg", since sites that repack a model's textures change the one into the other.
 */
function stepsOf(path: string): string[] {
  const steps: string[] = [];
  for (const step of path
    .normalize()
    .toLowerCase()
    .replace(/\.jpeg$/, '.jpg')
    .split(/[\\/]/)) {
    if (step === '..') steps.shift();
    else if (step && step !== '.') steps.unshift(step);
  }
  return [...steps, ''];
}

/** The files whose paths share the most trailing segments with `url`, taken relative to the model's `folder`. */
function bestMatches(byName: ReadonlyMap<string, LocalFile[]>, url: string, folder: string): LocalFile[] {
  const decoded = percentDecoded(url);
  const wanted = [decoded, url].map((path) => stepsOf(folder + path));
  const files = [...new Set(wanted.flatMap(([name]) => byName.get(name) ?? []))];
  const scores = files.map((file) => {
    const steps = stepsOf(file.path);
    const shared = Math.max(
      ...wanted.map((path) => [...path, null].findIndex((step, index) => step !== steps[index])),
    );
    // Case decides only between files that are otherwise alike.
    return shared + Number(decoded.endsWith(file.path.replace(/.*\//s, ''))) / 2;
  });
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return files.filter((_, index) => scores[index] === best);
}

/** The `find` of the model at `modelPath` among `files`. */
export function finder(files: readonly LocalFile[], modelPath: string): NonNullable<ModelFiles['find']> {
  const byName = new Map<string, LocalFile[]>();
  for (const file of files) getOrAdd(byName, stepsOf(file.path)[0], () => []).push(file);
  /** The folder that the model first looked for each file in. */
  const soughtIn = new Map<LocalFile, string>();
  return (name) => {
    const [file, rival] = bestMatches(byName, name, modelPath.slice(0, modelPath.lastIndexOf('/') + 1));
    if (!file) return undefined;
    const [, folder] = stepsOf(name);
    // Chromium renames the second of two dropped files with one name, and the first must not stand for both.
    const isTaken = folder && folder !== getOrAdd(soughtIn, file, () => folder);
    if (rival || isTaken)
      throw loadFailed(name, 'its name alone does not tell which file is meant. Give the whole folder');
    return file.blob();
  };
}
