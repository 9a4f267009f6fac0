import { mat4 } from 'gl-matrix';
import type { Pass } from '../../../kernel/frame/pass.js';
import { slotToWorld } from '../../../kernel/graph/transforms.js';
import { INSTANCE_DATA, INSTANCE_FLOATS } from '../../../values/instance-layout.js';

const numbers = new Float32Array(48);
const [world, toClip, rest] = [0, 16, 32].map((at) => numbers.subarray(at, at + 16));

/** The value of the `OWN_INSTANCE` uniform, for a mesh that is drawn alone. Valid until the next call. */
export function ownInstanceOf(slot: number, { layer, view }: Pass): Float32Array {
  const { table } = layer.root.scene;
  mat4.multiply(toClip, view.viewProjection, slotToWorld(world, table, slot));
  for (let i = INSTANCE_DATA.color; i < INSTANCE_FLOATS; i++)
    rest[i - INSTANCE_DATA.color] = table.floats[slot * INSTANCE_FLOATS + i];
  return numbers;
}
