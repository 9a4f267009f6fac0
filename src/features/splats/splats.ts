// The entry point of the splats' chunk.

import { Chunk, type Extension, type FormatReader } from '../../entries/extend.js';
import { ByteQueue } from './formats/byte-queue.js';
import { Progress } from './formats/progress.js';
import { readSplat } from './formats/splat.js';
import { SplatPass } from './splat-pass.js';

const PLY = new Chunk('splats in PLY', () => import('./formats/ply.js'));
const SPZ = new Chunk('SPZ', () => import('./formats/spz.js'));
const SOG = new Chunk('SOG', () => import('./formats/sog.js'));
const GLTF = new Chunk('splats in glTF', () => import('./formats/gltf.js'));

export const readStream: FormatReader['readStream'] = async (pieces, reading) => {
  const queue = new ByteQueue(pieces);
  const start = new TextDecoder().decode(await queue.peek(64));
  const progress = new Progress(reading);
  try {
    // A .splat file has no signature.
    if (/^ply\s/.test(start)) await (await PLY.load()).readPly(queue, progress);
    else if (start.startsWith('NGSP')) await (await SPZ.load()).readSpz(await queue.rest(), progress);
    else if (start.startsWith('PK\x03\x04') || /^\s*\{\s*"[ -~]{4}/.test(start))
      await (await SOG.load()).readSog(await queue.rest(), progress);
    else await readSplat(queue, progress);
    return { meshes: [progress.finish()] };
  } finally {
    progress.stop();
  }
};

export const readPrimitive: FormatReader['readPrimitive'] = async (primitive, { pause }) =>
  (await GLTF.load()).readGltf(primitive, pause);

export default { passes: { splats: SplatPass } } satisfies Extension;
