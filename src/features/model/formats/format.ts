import { registry } from '../../../kernel/registry.js';
import type { ColorListInput, ListInput } from '../../../values/lists.js';
import type { Model } from '../model.js';
import type { Reading } from './reading.js';

/** One mesh of an add-on's format. Each list is flat, or has an array for each vertex. */
export interface FormatMesh {
  /** For a `<gl-part>` to name. */
  name?: string;
  /** x y z for each vertex. */
  vertices: ListInput;
  indices?: ListInput;
  /** One for each vertex, in sRGB: CSS colours, numbers from 0 to 1, or a `Uint8Array`. */
  colors?: ColorListInput;
  /** Without them, the mesh is shaded flat. */
  normals?: ListInput;
  uvs?: ListInput;
  /** `triangles` unless given. */
  mode?: 'triangles' | 'lines' | 'points';
}

/** A type of file that `<gl-model>` can show. */
export interface Format {
  /** The endings of its files' names, without the dot. */
  extensions: readonly string[];
  /** What it throws is reported on the element, with the file's name. */
  read(
    bytes: Uint8Array<ArrayBuffer>,
    reading: Reading,
  ): Promise<{ meshes: readonly FormatMesh[] } | Model> | { meshes: readonly FormatMesh[] };
  /** Starts to fetch the reader's code, when a file's name says that it will be needed. */
  preload?(): Promise<unknown>;
}

export const FORMATS = registry<Format>('formats');
