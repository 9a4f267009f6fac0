import type { Model } from '../model.js';
import type { ModelFiles } from '../loading/model-files.js';

/** A model's file as it is being read. Unpacking replaces both fields with what was inside. */
export interface OpenFile {
  files: ModelFiles;
  /** Only the file's start, if it is being streamed. */
  bytes: Uint8Array<ArrayBuffer>;
  /** Set if the file is to be read as it arrives. */
  readStream?(): Promise<Model>;
}
