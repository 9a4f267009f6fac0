// Reads whatever is not plainly glTF. A separate chunk, which is fetched beside any file that is not named as glTF.

import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { Chunk } from '../../../kernel/chunk.js';
import type { Model } from '../model.js';
import { detectFormat, isAddedFormat, isGzip, isZip } from './detect.js';
import { formatOfName } from './format-name.js';
import { FORMATS } from './format.js';
import type { OpenFile } from './open-file.js';
import type { Reading } from './reading.js';

const MESHES = new Chunk('added formats', () => import('./meshes.js'));
const GZIP = new Chunk('gzip', () => import('./packed/gzip.js'));
const ZIP = new Chunk('zip archives', () => import('./packed/zip.js'));

/** Starts to fetch the code that unpacks a file of this name. */
export const preload = (path: string): Promise<unknown> | undefined =>
  /\.zip$/i.test(path) ? ZIP.load() : /\.gz$/i.test(path) ? GZIP.load() : undefined;

/** Unpacks `file` in place, so that a message can name the model that was inside, and then reads it. */
export async function readAnyFormat(
  file: OpenFile,
  stated: string | undefined,
  reading: Reading,
): Promise<Model> {
  async function gunzip(): Promise<void> {
    if (isGzip(file.bytes)) [file.bytes, reading] = await (await GZIP.load()).unpack(file.bytes, reading);
  }

  await gunzip();
  // An archive is known by its first bytes, and "zip" says nothing of the model in it.
  if (stated === 'zip') stated = undefined;
  // 3MF files are zip archives, and so may an add-on's be.
  const named = formatOfName(file.files.path);
  if (isZip(file.bytes) && named !== '3mf' && !isAddedFormat(stated ?? named)) {
    [file.bytes, file.files] = await (await ZIP.load()).openZip(file.bytes, file.files, reading);
    await gunzip();
  }
  const name = detectFormat(file.bytes, stated, file.files.path);
  const format = FORMATS.get(name)!;
  try {
    const result = await format.read(file.bytes, reading);
    return 'nodes' in result ? result : (await MESHES.load()).modelOfMeshes(result.meshes);
  } catch (caught) {
    // An add-on says what is wrong with a file by throwing. From our own readers, anything but a diagnostic is a bug.
    if (caught instanceof Diagnostic || !isAddedFormat(name)) throw caught;
    throw new Diagnostic('invalid-model', String((caught as Error)?.message ?? caught));
  }
}
