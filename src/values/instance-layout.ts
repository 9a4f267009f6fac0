// The layout of a mesh's instance data: written by the scene, and read by every vertex shader.

/** Each value's offset in a slot, in floats. Matrices are three rows of four. */
export const INSTANCE_DATA = {
  matrix: 0,
  color: 12,
  emissive: 16,
  pointSize: 19,
  metalness: 20,
  roughness: 21,
  opacity: 22,
  /** The slot that holds the parent's world matrix. */
  parent: 23,
} as const;

export const INSTANCE_FLOATS = 24;
export const INSTANCES_PER_ROW = 256;
export const ROW_FLOATS = INSTANCE_FLOATS * INSTANCES_PER_ROW;
