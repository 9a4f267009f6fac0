import { getOrAdd } from '../../../support/collections.js';
import { nextId } from '../../../support/identity.js';
import { toLinear } from '../../../values/srgb.js';
import type { UniformValue } from '../../../values/uniform-value.js';
import type { UniformResource } from '../../material/index.js';

const linear = (value: UniformValue | undefined): UniformValue | undefined =>
  value?.isColors
    ? {
        ...value,
        numbers: Array.from(value.numbers, (channel, i) => (i % 4 < 3 ? toLinear(channel) : channel)),
      }
    : value;

const views = new WeakMap<UniformResource, UniformResource>();

/** A live view of a uniform, in which CSS colours are linear light, as a `THREE.Color` is. */
export const withLinearColors = (node: UniformResource): UniformResource =>
  getOrAdd(
    views,
    node,
    () =>
      Object.create(node, {
        id: { value: nextId() },
        value: { get: () => linear(node.value) },
        controlValue: { get: () => linear(node.controlValue) },
        lastGoodValue: { writable: true },
      }) as UniformResource,
  );
