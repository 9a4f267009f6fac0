// The files of a model's `source`. A separate chunk, loaded only by pages that set that property.

import { expected } from '../../../diagnostics/diagnostic.js';
import { loadFailed, type Download } from '../../files/index.js';
import { archivesAmong, finder, firstModel, modelEndings } from './local-files.js';
import { blobOf, isInline, type ModelFiles } from './model-files.js';

const isBlob = (input: unknown): input is Blob => /Blob|File\]/.test(Object.prototype.toString.call(input));

const pathOf = (file: Partial<File>): string => file.webkitRelativePath || (file.name ?? 'source');

function listOf(source: unknown): Blob[] {
  if (isBlob(source)) return [source];
  if ('byteLength' in Object(source)) return [new Blob([source as BufferSource])];
  const files = typeof source === 'object' ? Array.from(source as ArrayLike<unknown>) : [];
  if (files.length && files.every(isBlob)) return files;
  throw expected('"source" to be a File, Blob, ArrayBuffer or typed array, or a list of Files');
}

export function filesInMemory(source: unknown, download: Download, signal: AbortSignal): ModelFiles {
  const files = listOf(source).map((file) => ({ path: pathOf(file), blob: async () => file }));
  const main = files.length > 1 ? (firstModel(files) ?? archivesAmong(files)[0]) : files[0];
  if (!main) throw expected(`one of the files of "source" to be ${modelEndings()}, or a .zip with one`);
  const { path } = main;
  const find = finder(files, path);
  return {
    name: path,
    path,
    main: async () => new Uint8Array(await (await main.blob()).arrayBuffer()),
    find,
    async named(name) {
      if (isInline(name)) return blobOf(await download.fetch(name, signal, 'omit'));
      const file = find(name);
      if (!file) throw loadFailed(name, 'it is not among the files given. Give it together with the model');
      return file;
    },
  };
}
