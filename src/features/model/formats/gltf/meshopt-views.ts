import type { Bytes } from './container.js';
import { Pool } from './decoders/pool.js';
import type { Entry } from './entry.js';
import type { GltfFile } from './file.js';

const MESHOPT = new Pool(
  'meshopt compression',
  () => import('built:meshopt-worker'),
  () => import('./decoders/meshopt.js'),
);

/** The strides that each mode and filter can have. The decoder takes them on trust. */
const STRIDES: Record<string, number[] | undefined> = {
  TRIANGLES: [2, 4],
  INDICES: [2, 4],
  OCTAHEDRAL: [4, 8],
  QUATERNION: [8],
  COLOR: [4, 8],
};
const LONGEST_STRIDE = 256;

export async function decodeMeshopt(packing: Entry, bytes: Bytes, file: GltfFile): Promise<Bytes> {
  const count = packing.whole('count');
  const mode = packing.oneOf('mode', ['ATTRIBUTES', 'TRIANGLES', 'INDICES']);
  const filters = mode === 'ATTRIBUTES' ? ['OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR'] : [];
  const filter = packing.oneOf('filter', ['NONE', ...filters], 'NONE');
  const stride = packing.whole('byteStride');
  const strides = STRIDES[mode] ?? STRIDES[filter];
  if (strides ? !strides.includes(stride) : !stride || stride % 4 || stride > LONGEST_STRIDE)
    throw packing.fault(`has a byteStride of ${stride}, which its mode and filter do not allow`);
  if (mode === 'TRIANGLES' && count % 3)
    throw packing.fault(`has ${count} indices, which leave a triangle open`);
  file.reserve(count * stride);
  const job = { count, stride, mode, filter };
  const decoded = await MESHOPT.decode(() => ({ ...job, bytes: bytes.slice() }), file.reading);
  if (!decoded) throw packing.fault('has corrupt data');
  return decoded.arrays[0];
}
