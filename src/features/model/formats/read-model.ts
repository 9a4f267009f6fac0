import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { Chunk } from '../../../kernel/chunk.js';
import { loadFailed, showUrl } from '../../files/index.js';
import type { ModelFiles } from '../loading/model-files.js';
import type { Model } from '../model.js';
import { detectFormat, formatOfName, isGzip } from './detect.js';
import { FORMATS, type Format } from './format.js';
import type { Reader, Reading } from './reading.js';

export const GLTF = new Chunk('glTF', () => import('./gltf/index.js'));

const lazily = (extension: string, reader: Chunk<{ read: Reader }>): Format => ({
  extensions: [extension],
  read: async (bytes, reading) => (await reader.load()).read(bytes, reading),
  preload: () => reader.load(),
});

export const BUILT_IN_FORMATS = {
  gltf: lazily('gltf', GLTF),
  glb: lazily('glb', GLTF),
  obj: lazily('obj', new Chunk('OBJ', () => import('./obj/index.js'))),
  stl: lazily('stl', new Chunk('STL', () => import('./stl/index.js'))),
  ply: lazily('ply', new Chunk('PLY', () => import('./ply/index.js'))),
};

const MESHES = new Chunk('added formats', () => import('./meshes.js'));
const GZIP = new Chunk('gzip', () => import('./gzip.js'));
const OTHER_FILES = new Chunk('other files', () => import('./other-files.js'));

/** Milliseconds of work before the page gets a turn. */
const WORK_SLICE = 12;

/** A `Reading`'s `pause`. It waits for a message and not a timer, which a hidden tab would slow to one a second. */
export function pauser(signal: AbortSignal): Reading['pause'] {
  let since = performance.now();
  return async () => {
    if (performance.now() - since > WORK_SLICE) {
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(0);
      });
      port1.close();
      since = performance.now();
    }
    signal.throwIfAborted();
  };
}

export async function readModel(
  files: ModelFiles,
  stated: string | undefined,
  reading: Omit<Reading, 'fetch'>,
): Promise<Model> {
  const likely = stated ?? formatOfName(files.path);
  // Fetch the reader's chunk in parallel with the file. A failure is reported by the second `load`, below.
  FORMATS.get(likely!)
    ?.preload?.()
    .catch(() => undefined);
  let bytes = await files.main().catch((caught: unknown) => {
    throw caught instanceof Diagnostic
      ? caught
      : loadFailed(files.name, 'it cannot be read. It may be a folder, or too large for memory');
  });
  let format: Format | undefined;
  try {
    let withFiles: Reading = { ...reading, fetch: (url) => files.named(url) };
    if (isGzip(bytes)) [bytes, withFiles] = await (await GZIP.load()).unpack(bytes, withFiles);
    format = FORMATS.get(detectFormat(bytes, stated, files.path))!;
    const result = await format.read(bytes, withFiles);
    return 'nodes' in result ? result : (await MESHES.load()).modelOfMeshes(result.meshes);
  } catch (caught) {
    // An add-on says what is wrong with a file by throwing. From our own readers, anything but a diagnostic is a bug.
    if (!(caught instanceof Diagnostic) && (!format || Object.values(BUILT_IN_FORMATS).includes(format)))
      throw caught;
    if (!(caught instanceof Diagnostic))
      throw new Diagnostic(
        'invalid-model',
        `${showUrl(files.name)} did not load: ${String((caught as Error)?.message ?? caught)}`,
      );
    const others = caught.code === 'invalid-model' && (await OTHER_FILES.load().catch(() => undefined));
    const what = others && others.identify(bytes, likely);
    throw new Diagnostic(
      caught.code,
      `${showUrl(files.name)} did not load: ${what ? `it is ${what}.` : caught.message}`,
    );
  }
}
