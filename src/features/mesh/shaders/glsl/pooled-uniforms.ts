import type { Variable } from '../../../../glsl/outline.js';
import type { Pool } from '../../../../glsl/program-types.js';
import { INSTANCE_FLOATS } from '../../../../values/instance-layout.js';
import { SLOT_ATTRIBUTE, TEXEL_READER } from '../../glsl/per-mesh.js';

// Meshes that differ only in the values of some uniforms can share a draw call. Each gets a second slot with these
// values, one to a texel, and the draw call lists that slot. Its last float is the mesh's own slot.

export const MOST_POOLED = INSTANCE_FLOATS / 4 - 1;
export const POOLED_TYPES = ['float', 'vec2', 'vec3', 'vec4'];

export function poolOf(uniforms: readonly Variable[]): Pool {
  return {
    key: JSON.stringify(uniforms),
    expressionFor(wanted) {
      const place = uniforms.findIndex(({ name, type }) => name === wanted.name && type === wanted.type);
      return place < 0 ? undefined : `gle_texel(gle_pooledAt(), ${place})`;
    },
    vertex: `
out float gle_pooled;
int gle_pooledAt() { return ${SLOT_ATTRIBUTE}; }
#define ${SLOT_ATTRIBUTE} int(gle_texel(gle_pooledAt(), ${MOST_POOLED}).w)`,
    start: 'gle_pooled = float(gle_pooledAt());',
    // Only the slot is passed on: interpolation would not leave the values themselves exact.
    fragment: `${TEXEL_READER}
in float gle_pooled;
int gle_pooledAt() { return int(gle_pooled + .5); }`,
  };
}
