// Reads whatever is not plainly glTF. A separate chunk, which is fetched beside any file that is not named as glTF.

import { Chunk } from '../../../kernel/chunk.js';
import { joined, type Divert, type Pieces } from '../loading/model-files.js';
import type { Model } from '../model.js';
import { addedFormatOf, detectFormat, isAddedFormat, isGzip, isZip, SIGNATURE_BYTES } from './detect.js';
import { formatOfName } from './format-name.js';
import { FORMATS, type Format } from './format.js';
import type { OpenFile } from './open-file.js';
import type { Reading } from './reading.js';

const ADDED = new Chunk('added formats', () => import('./added-format.js'));
const GZIP = new Chunk('gzip', () => import('./packed/gzip.js'));
const ZIP = new Chunk('zip archives', () => import('./packed/zip.js'));

/** Starts to fetch the code for an add-on's format. A failure is reported when the code is used. */
const preload = (name: string): unknown => Promise.allSettled([ADDED.load(), FORMATS.get(name)?.load?.()]);

/** Starts to fetch the code that a file's name calls for, and keeps its pieces for a reader that takes them so. */
export function open(file: OpenFile, stated: string | undefined, reading: Reading): Divert {
  const { path } = file.files;
  const named = stated ?? formatOfName(path);
  if (isAddedFormat(named)) preload(named!);
  void Promise.allSettled([/\.zip$/i.test(path) ? ZIP.load() : /\.gz$/i.test(path) && GZIP.load()]);

  /** The add-on's format that a file with this start is in, if its reader streams. */
  async function streamedFormat(start: OpenFile['bytes']): Promise<Format | undefined> {
    const name = !isGzip(start) && addedFormatOf(start, stated, path);
    if (!name) return undefined;
    preload(name);
    const format = FORMATS.get(name)!;
    return (await (await ADDED.load()).readsStreams(format)) ? format : undefined;
  }

  return async function* (pieces) {
    const source = pieces[Symbol.asyncIterator]();
    const first = [];
    for (let length = 0, next; length < SIGNATURE_BYTES && !(next = await source.next()).done;)
      length += first[first.push(next.value) - 1].length;
    const start = await joined(first, reading.pause);
    async function* all(): Pieces {
      yield start;
      yield* { [Symbol.asyncIterator]: () => source };
    }
    // Code that did not load is asked for again once the whole file is here.
    const format = start.length && (await streamedFormat(start).catch(() => undefined));
    if (!format) {
      FORMATS.get(named!)
        ?.preload?.()
        .catch(() => undefined);
      return yield* all();
    }
    file.readStream = () =>
      ADDED.module!.readFile(format, all(), reading).finally(() => void source.return?.());
    yield start;
  };
}

/** Unpacks `file` in place, so that a message can name the model that was inside, and then reads it. */
export async function readAnyFormat(
  file: OpenFile,
  stated: string | undefined,
  reading: Reading,
): Promise<Model> {
  async function gunzip(): Promise<void> {
    if (isGzip(file.bytes)) [file.bytes, reading] = await (await GZIP.load()).unpack(file.bytes, reading);
  }

  if (file.readStream) return file.readStream();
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
  if (format.readModel) return format.readModel(file.bytes, reading);
  preload(name);
  return (await ADDED.load()).readFile(format, file.bytes, reading);
}
