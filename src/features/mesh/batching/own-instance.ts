import { mat4 } from 'gl-matrix';
import { INSTANCE_DATA, INSTANCE_FLOATS } from '../../../values/instance-layout.js';
import { slotToWorld } from '../space/transforms.js';
import type { BatchHost } from './batch-spec.js';

const numbers = new Float32Array(48);
const [world, toClip, rest] = [0, 16, 32].map((at) => numbers.subarray(at, at + 16));

/** The value of the `OWN_INSTANCE` uniform, for a mesh that is drawn alone. Valid until the next call. */
export function ownInstanceOf(slot: number, { space: { table }, frame: { view } }: BatchHost): Float32Array {
  mat4.multiply(toClip, view.viewProjection, slotToWorld(world, table, slot));
  for (let i = INSTANCE_DATA.color; i < INSTANCE_FLOATS; i++)
    rest[i - INSTANCE_DATA.color] = table.floats[slot * INSTANCE_FLOATS + i];
  return numbers;
}
