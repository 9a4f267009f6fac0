import { mat4 } from 'gl-matrix';
import type { ModelSkin } from '../../model.js';
import type { Accessors } from './accessors.js';
import type { Entry } from './entry.js';

const IDENTITY = mat4.create();

export async function readSkin(
  skin: Entry,
  accessors: Accessors,
  placeOf: Map<Entry, number>,
): Promise<ModelSkin> {
  const nodes = accessors.file.root.children('nodes');
  const joints = skin.indices('joints', nodes).map((joint) => placeOf.get(nodes[joint])!);
  if (!joints.length) throw skin.fault('has no joints');
  const length = 16 * joints.length;
  const matrices = skin.has('inverseBindMatrices')
    ? await accessors.floats(skin, 'inverseBindMatrices', 'MAT4')
    : new Float32Array(length).map((_, i) => IDENTITY[i % 16]);
  if (matrices.length < length)
    throw skin.fault(`has ${matrices.length / 16} inverse bind matrices for ${joints.length} joints`);
  return { joints, inverseBindMatrices: matrices.subarray(0, length) };
}
