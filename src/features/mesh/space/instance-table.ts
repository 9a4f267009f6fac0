import {
  INSTANCE_DATA,
  INSTANCE_FLOATS,
  INSTANCES_PER_ROW,
  ROW_FLOATS,
} from '../../../values/instance-layout.js';

/** The slot of the identity matrix: the parent of a layer's top-level nodes, and a full-screen shader's own slot. */
export const IDENTITY_SLOT = 0;

/**
 * Every mesh's transform and colours, laid out as the float texture that shaders read. A mesh's slot holds its matrix
 * relative to its parent, so turning a group does not rewrite the slots of the meshes inside.
 */
export class InstanceTable {
  floats = new Float32Array(ROW_FLOATS);
  /** A bounding sphere (x, y, z, radius) for each slot: around the node and its descendants, in its parent's space. */
  spheres = new Float32Array(4 * INSTANCES_PER_ROW);
  /** 1 for each row written since the last upload. */
  dirtyRows = new Uint8Array(1);
  #used = 1;
  readonly #free: number[] = [];

  constructor() {
    this.floats[0] = this.floats[5] = this.floats[10] = this.floats[INSTANCE_DATA.opacity] = 1;
    this.floats.fill(1, INSTANCE_DATA.color, INSTANCE_DATA.color + 4);
  }

  allocate(): number {
    const slot = this.#free.pop() ?? this.#used++;
    if (slot >= this.dirtyRows.length * INSTANCES_PER_ROW) this.#grow();
    return slot;
  }

  free(slot: number): void {
    this.#free.push(slot);
  }

  /** Marks a slot for upload, and returns its offset in `floats`. */
  edit(slot: number): number {
    this.dirtyRows[(slot / INSTANCES_PER_ROW) | 0] = 1;
    return slot * INSTANCE_FLOATS;
  }

  #grow(): void {
    const { floats, spheres } = this;
    this.dirtyRows = new Uint8Array(Math.ceil(1.5 * this.dirtyRows.length)).fill(1);
    this.floats = new Float32Array(this.dirtyRows.length * ROW_FLOATS);
    this.floats.set(floats);
    this.spheres = new Float32Array(this.dirtyRows.length * 4 * INSTANCES_PER_ROW);
    this.spheres.set(spheres);
  }
}
