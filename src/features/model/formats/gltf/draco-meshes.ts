import type { Stream } from '../../../../gpu/vertex-stream.js';
import { formatOf, tightStream, type ElementType } from './accessors.js';
import { Pool } from './decoders/pool.js';
import type { Entry } from './entry.js';
import type { GltfFile } from './file.js';

const DRACO = new Pool(
  'Draco compression',
  () => import('built:draco-worker'),
  () => import('./decoders/draco.js'),
);

/**
 * Decodes `indices` and the wanted attributes that are compressed. The streams take their counts from Draco, since
 * exporters often leave the counts from before compression in the accessors.
 */
export async function decodeDraco(
  packing: Entry,
  attributes: Entry,
  wanted: [key: string, ...ElementType[]][],
  file: GltfFile,
): Promise<Map<string, Stream>> {
  const ids = packing.child('attributes');
  const parts = wanted
    .filter(([key]) => ids.has(key))
    .map(([key, ...shapes]) => ({
      key,
      id: ids.whole(key),
      format: formatOf(file.follow(attributes, key, 'accessors'), shapes),
    }));
  const bytes = await file.viewBytes(packing);
  const decoded = await DRACO.decode(
    () => ({
      bytes: bytes.slice(),
      attributes: parts.map(({ id, format }) => ({ id, ...format })),
      mostBytes: file.bytesLeft,
    }),
    file.reading,
  );
  if (!decoded)
    throw packing.fault(
      'has data that is corrupt, is too large for its file, or does not match its attributes',
    );
  file.reserve(decoded.byteCount);
  const [indices, ...arrays] = decoded.arrays;
  if (!indices) throw packing.fault('unpacks to more data than its file can account for');
  return new Map([
    ['indices', tightStream(indices, { type: decoded.indexType, size: 1, normalized: false })],
    ...parts.map(({ key, format }, i) => [key, tightStream(arrays[i], format)] as const),
  ]);
}
