import type { mat4 } from 'gl-matrix';
import { IDENTITY_SLOT } from './instance-table.js';
import { NO_SLOT, type SpatialObject } from './spatial-object.js';
import { slotToWorld } from './transforms.js';

/** The matrix from an object's space to the world, also for a layer's root, which has no slot. */
export const spaceMatrix = (out: mat4, object: SpatialObject): mat4 =>
  slotToWorld(out, object.table, object.slot === NO_SLOT ? IDENTITY_SLOT : object.slot);
