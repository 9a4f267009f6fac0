import { asDiagnostic, Diagnostic } from '../../../diagnostics/diagnostic.js';
import { Chunk } from '../../../kernel/chunk.js';
import { loadFailed, showUrl } from '../../files/index.js';
import type { ModelFiles } from '../loading/model-files.js';
import type { Model } from '../model.js';
import { formatOfName } from './format-name.js';
import { FORMATS, type ModelFormat } from './format.js';
import type { OpenFile } from './open-file.js';
import { ANY_FORMAT, GLTF, OBJ, STL } from './readers.js';
import type { Reader, Reading } from './reading.js';

const lazily = (extension: string, reader: Chunk<{ read: Reader }>): ModelFormat => ({
  extensions: [extension],
  readModel: async (bytes, reading) => (await reader.load()).read(bytes, reading),
  preload: () => reader.load(),
});

export const BUILT_IN_FORMATS = {
  gltf: lazily('gltf', GLTF),
  glb: lazily('glb', GLTF),
  obj: lazily('obj', OBJ),
  stl: lazily('stl', STL),
  ply: lazily('ply', new Chunk('PLY', () => import('./ply/index.js'))),
  '3mf': lazily('3mf', new Chunk('3MF', () => import('./3mf/index.js'))),
};

const OTHER_FILES = new Chunk('other files', () => import('./other-files.js'));

/** The start of a GLB, or of JSON. A binary STL may start with anything, but has a zero byte in its count. */
const GLTF_START = /^(glTF.\0|\s*\{[^\0]*$)/s;

export async function readModel(
  files: ModelFiles,
  stated: string | undefined,
  reading: Omit<Reading, 'fetch'>,
): Promise<Model> {
  const likely = FORMATS.get((stated ?? formatOfName(files.path))!);
  const isNamedGltf = likely === BUILT_IN_FORMATS.glb || likely === BUILT_IN_FORMATS.gltf;
  // Fetch the code in parallel with the file. A failure is reported by the second `load`, below.
  // Only its start tells whether a PLY file is for this reader.
  if (likely !== BUILT_IN_FORMATS.ply) likely?.preload?.().catch(() => {});
  const file = { files } as OpenFile;
  const withFiles: Reading = { ...reading, fetch: (url) => file.files.named(url) };
  const divert = (
    isNamedGltf
      ? GLTF.load().then(({ readAhead }) => readAhead(withFiles))
      : ANY_FORMAT.load().then(({ open }) => open(file, stated, withFiles))
  ).catch(() => undefined);
  const bytes = (file.bytes = await files.main(divert).catch((caught: unknown) => {
    throw caught instanceof Diagnostic
      ? caught
      : loadFailed(files.name, 'it cannot be read. It may be a folder, or too large for memory');
  }));
  try {
    return await ((isNamedGltf || !likely) && GLTF_START.test(new TextDecoder().decode(bytes.subarray(0, 84)))
      ? (await GLTF.load()).read(bytes, withFiles)
      : (await ANY_FORMAT.load()).readAnyFormat(file, stated, withFiles));
  } catch (caught) {
    const { code, message } = asDiagnostic(caught);
    const others = code === 'invalid-model' && (await OTHER_FILES.load().catch(() => undefined));
    const cause = (others && others.identify(file, stated)) || message;
    throw new Diagnostic(code, `${showUrl(file.files.name)} did not load: ${cause}`);
  }
}
