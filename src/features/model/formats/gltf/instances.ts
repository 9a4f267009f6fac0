// EXT_mesh_gpu_instancing. A separate chunk, loaded only for files that use it.

import { mat4, quat } from 'gl-matrix';
import { AT_ORIGIN } from '../../model.js';
import type { Accessors } from './accessors.js';
import type { Entry } from './entry.js';

export async function readInstances(
  attributes: Entry,
  accessors: Accessors,
): Promise<Float32Array | undefined> {
  let count: number | undefined;
  const parts: ((instance: number) => ArrayLike<number>)[] = [];
  for (const name of ['rotation', 'translation', 'scale'] as const) {
    const key = name.toUpperCase();
    const size = AT_ORIGIN[name].length;
    const values = attributes.has(key) ? await accessors.floats(attributes, key, `VEC${size}`) : undefined;
    if (values && values.length !== size * (count ??= values.length / size))
      throw attributes.fault(`has ${values.length / size} values of ${key} for ${count} instances`);
    parts.push((i) => values?.subarray(size * i, size * (i + 1)) ?? AT_ORIGIN[name]);
  }
  if (count === undefined) return undefined;
  accessors.file.reserve(64 * count);
  const matrices = new Float32Array(16 * count);
  const turn = quat.create();
  for (let i = 0; i < count; i++) {
    if (i % 4096 === 0) await accessors.file.reading.pause();
    const [rotation, translation, scale] = parts.map((part) => part(i) as Float32Array);
    // Quantized rotations are not quite of unit length.
    quat.normalize(turn, rotation);
    mat4.fromRotationTranslationScale(matrices.subarray(16 * i, 16 * i + 16), turn, translation, scale);
  }
  return matrices;
}
