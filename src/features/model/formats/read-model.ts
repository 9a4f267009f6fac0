import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { Chunk } from '../../../support/chunk.js';
import { loadFailed, showUrl } from '../../files/files.js';
import type { ModelFiles } from '../loading/model-files.js';
import type { ModelFormat } from '../model-node.js';
import type { Model } from '../model.js';
import { detectFormat, formatOfName, isGzip } from './detect.js';
import type { Reader, Reading } from './reading.js';

const GLTF = new Chunk('glTF', () => import('./gltf/index.js'));
const READERS: Record<ModelFormat, Chunk<{ read: Reader }>> = {
  gltf: GLTF,
  glb: GLTF,
  obj: new Chunk('OBJ', () => import('./obj/index.js')),
  stl: new Chunk('STL', () => import('./stl/index.js')),
  ply: new Chunk('PLY', () => import('./ply/index.js')),
};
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
  stated: ModelFormat | undefined,
  reading: Omit<Reading, 'fetch'>,
): Promise<Model> {
  const likely = stated ?? formatOfName(files.path);
  // Fetch the reader's chunk in parallel with the file. A failure is reported by the second `load`, below.
  if (likely) READERS[likely].load().catch(() => undefined);
  let bytes = await files.main().catch((caught: unknown) => {
    throw caught instanceof Diagnostic
      ? caught
      : loadFailed(files.name, 'it cannot be read. It may be a folder, or too large for memory');
  });
  try {
    let withFiles: Reading = { ...reading, fetch: (url) => files.named(url) };
    if (isGzip(bytes)) [bytes, withFiles] = await (await GZIP.load()).unpack(bytes, withFiles);
    const { read } = await READERS[detectFormat(bytes, stated, files.path)].load();
    return await read(bytes, withFiles);
  } catch (caught) {
    if (!(caught instanceof Diagnostic)) throw caught;
    const others = caught.code === 'invalid-model' && (await OTHER_FILES.load().catch(() => undefined));
    const what = others && others.identify(bytes, likely);
    throw new Diagnostic(
      caught.code,
      `${showUrl(files.name)} did not load: ${what ? `it is ${what}.` : caught.message}`,
    );
  }
}
