// Tells what in a file is compressed. The code that unpacks it is fetched only then, together with its decoder.

import { Chunk } from '../../../../kernel/chunk.js';
import { checkWasm } from './decoders/wasm-check.js';
import type { Entry } from './entry.js';
import type { GltfFile } from './file.js';

function unpacker<Module>(
  purpose: string,
  importCode: () => Promise<Module>,
  importDecoder: () => Promise<unknown>,
): () => Promise<Module> {
  const chunk = new Chunk(purpose, importCode, [new Chunk(purpose, importDecoder)]);
  return async () => chunk.module ?? checkWasm(purpose).then(() => chunk.load());
}

export const loadDraco = unpacker(
  'Draco compression',
  () => import('./draco-meshes.js'),
  () => import('built:draco-worker'),
);
export const loadMeshopt = unpacker(
  'meshopt compression',
  () => import('./meshopt-views.js'),
  () => import('built:meshopt-worker'),
);

/** A primitive's Draco extension, unless an uncompressed fallback makes the decoder needless. */
export function dracoOf(primitive: Entry, file: GltfFile): Entry | undefined {
  const packing = primitive.extension('KHR_draco_mesh_compression');
  const hasPlainData = (): boolean =>
    file.follow(primitive.child('attributes'), 'POSITION', 'accessors').has('bufferView') &&
    !file.root.list('extensionsRequired').includes('KHR_draco_mesh_compression');
  return packing && !hasPlainData() ? packing : undefined;
}

/** A buffer view's meshopt extension, if it has one. */
export const meshoptOf = (view: Entry): Entry | undefined =>
  view.extension('KHR_meshopt_compression') ?? view.extension('EXT_meshopt_compression');
