import type { ModelFiles } from '../loading/model-files.js';

/** A model's file as it is being read. Unpacking replaces both fields with what was inside. */
export interface OpenFile {
  files: ModelFiles;
  bytes: Uint8Array<ArrayBuffer>;
}
