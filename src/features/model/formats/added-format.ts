// Runs the readers of add-ons' formats. A separate chunk, loaded only for a file in such a format.

import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { Chunk } from '../../../kernel/chunk.js';
import { CUSTOM } from '../custom/custom-mesh.js';
import type { Model, ModelPrimitive } from '../model.js';
import type { Format, FormatReader, FormatReading, GltfPrimitive } from './format.js';
import { modelOfMeshes, primitiveOf } from './meshes.js';
import type { Reading } from './reading.js';

type Bytes = Uint8Array<ArrayBuffer>;

const ZIP_ENTRIES = new Chunk('archives of added formats', () => import('./packed/zip-entry.js'));
const IMAGES = new Chunk('images of added formats', () => import('../../../gpu/decode-images.js'));

/** An add-on says what is wrong with a file by throwing. */
async function withReader<Result>(
  format: Format,
  read: (reader: FormatReader) => Promise<Result>,
): Promise<Result> {
  try {
    return await read(
      format.load ? await new Chunk(`.${format.extensions[0]} files`, format.load).load() : format,
    );
  } catch (caught) {
    if (caught instanceof Diagnostic) throw caught;
    throw new Diagnostic('invalid-model', String((caught as Error)?.message ?? caught));
  }
}

const forAddOn = (reading: Reading): FormatReading => ({
  ...reading,
  show: ({ meshes }) => reading.show(modelOfMeshes(meshes)),
  async unzip(bytes) {
    const entries = await (await ZIP_ENTRIES.load()).entriesOf(bytes, reading);
    return new Map(entries.map((entry) => [entry.path, () => entry.blob()]));
  },
  decodeImages: async (files) => (await IMAGES.load()).decodeImages(files, reading.pause),
});

async function* inOnePiece(bytes: Bytes): AsyncGenerator<Bytes> {
  yield bytes;
}

/** `file` may be in pieces only for a format that has `readStream`. */
export const readFile = (
  format: Format,
  file: Bytes | AsyncIterable<Bytes>,
  reading: Reading,
): Promise<Model> =>
  withReader(format, async (reader) => {
    const { meshes } = await (Symbol.asyncIterator in file
      ? reader.readStream!(file, forAddOn(reading))
      : (reader.readStream?.(inOnePiece(file), forAddOn(reading)) ?? reader.read!(file, forAddOn(reading))));
    return modelOfMeshes(meshes);
  });

export const readsStreams = (format: Format): Promise<boolean> =>
  withReader(format, async ({ readStream }) => !!readStream);

export const readPrimitive = (
  format: Format,
  primitive: GltfPrimitive,
  reading: Reading,
): Promise<ModelPrimitive> =>
  withReader(format, async (reader) => primitiveOf(await reader.readPrimitive!(primitive, reading)));

export default { customMeshes: { models: CUSTOM } };
