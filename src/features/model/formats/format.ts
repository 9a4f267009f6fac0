import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { DecodedImage } from '../../../gpu/decode-images.js';
import { registry } from '../../../kernel/registry.js';
import type { ColorListInput, ListInput } from '../../../values/lists.js';
import type { Model } from '../model.js';
import type { Reading } from './reading.js';

type Bytes = Uint8Array<ArrayBuffer>;

/** What a pass draws in place of a mesh. */
export interface CustomMesh {
  /**
   * For picking: how far from `from` to `to` a ray is stopped, from 0 to 1, if it is. All is in the mesh's own space,
   * and `clips` are as in a `PlacedMesh`. Without this method, the mesh's vertices are picked.
   */
  cast?(
    from: ArrayLike<number>,
    to: ArrayLike<number>,
    clips: readonly ArrayLike<number>[],
  ): number | undefined;
}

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
  /** Places the mesh in the model: 16 numbers, column by column. */
  matrix?: ArrayLike<number>;
  /** With this the mesh is not drawn, and only gives the bounds. A pass finds it among `frame.tools.customMeshes`. */
  custom?: CustomMesh;
}

export interface FormatResult {
  meshes: readonly FormatMesh[];
}

/** What the reader of an add-on's format can ask for. */
export interface FormatReading extends Pick<Reading, 'fetch' | 'pause' | 'report'> {
  /** Shows what has been read so far. The model goes on loading. */
  show(result: FormatResult): void;
  /** The files of a zip archive, by their paths. Each is unpacked when its function is called. */
  unzip(bytes: Bytes): Promise<Map<string, () => Promise<Blob>>>;
  /** The very bytes that each image holds, or nothing for one that does not decode. */
  decodeImages(files: readonly Blob[]): Promise<(DecodedImage | undefined)[]>;
}

/** A glTF primitive that has a format's `gltfExtension`. */
export interface GltfPrimitive {
  /** A text field of the extension, or else `fallback`. */
  text(key: string, fallback?: string): string;
  /** One of the primitive's attributes as floats, if it has that. */
  attribute(name: string, type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4'): Promise<Float32Array | undefined>;
  /** An error that names the primitive. `cause` follows its path. */
  fault(cause: string): Diagnostic;
}

/** It has `read` or `readStream`. What any of these throws is reported on the element, with the file's name. */
export interface FormatReader {
  read?(bytes: Bytes, reading: FormatReading): Promise<FormatResult> | FormatResult;
  /** Gets the file in pieces, as they arrive. */
  readStream?(pieces: AsyncIterable<Bytes>, reading: FormatReading): Promise<FormatResult>;
  readPrimitive?(primitive: GltfPrimitive, reading: Pick<Reading, 'pause' | 'report'>): Promise<FormatMesh>;
}

/** A type of file that `<gl-model>` can show. */
export interface Format extends FormatReader {
  /** The endings of its files' names, without the dot. */
  extensions: readonly string[];
  /** A file is in this format, whatever its name, if this matches its first 4,096 bytes as text. */
  signature?: RegExp;
  /** `readPrimitive` reads the glTF primitives that have this extension. */
  gltfExtension?: string;
  /** Fetches the reader, for a format that does not have its methods itself. */
  load?(): Promise<FormatReader>;
}

/** One of the library's own formats. */
export interface ModelFormat extends Omit<Format, keyof FormatReader | 'load'> {
  readModel?(bytes: Bytes, reading: Reading): Promise<Model>;
  /** Starts to fetch the reader's code, when a file's name says that it will be needed. */
  preload?(): Promise<unknown>;
}

export const FORMATS = registry<Format & ModelFormat>('formats');
