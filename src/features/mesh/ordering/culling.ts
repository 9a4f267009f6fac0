import type { mat4 } from 'gl-matrix';
import { INSTANCE_DATA, INSTANCE_FLOATS } from '../../../values/instance-layout.js';
import type { Batch } from '../batching/batch.js';
import type { MeshObject } from '../mesh-node.js';
import { ownBounds } from '../space/extent.js';

/** How many meshes are sampled to tell whether frustum culling would pay. */
const SAMPLES = 32;
/** With less than this share of meshes out of view, clipping on the GPU is cheaper than culling on the CPU. */
const WORTH_CULLING = 0.25;

/** A camera's view frustum, as six planes in world space. */
export class Frustum {
  readonly #planes = new Float64Array(24);
  /** The planes in the local space of the parent whose slot is `#parent`. */
  readonly #local = new Float64Array(24);
  #parent = -1;
  #floats = new Float32Array();

  aim(viewProjection: mat4, floats: Float32Array<ArrayBuffer>): void {
    for (let plane = 0; plane < 6; plane++)
      for (let i = 0; i < 4; i++)
        this.#planes[4 * plane + i] =
          viewProjection[4 * i + 3] + (plane & 1 ? -1 : 1) * viewProjection[4 * i + (plane >> 1)];
    this.#floats = floats;
    this.#parent = -1;
  }

  /** Samples a fixed number of meshes, so a scene that is all in view costs the same whatever its size. */
  isWorthUsingOn(meshes: readonly MeshObject[]): boolean {
    const tried = Math.min(meshes.length, SAMPLES);
    let outside = 0;
    // The golden ratio keeps the samples out of step with the rows of a grid.
    for (let i = 0; i < tried; i++)
      if (this.excludes(meshes[tried < SAMPLES ? i : Math.floor(((i * 0.618034) % 1) * meshes.length)]))
        outside++;
    return outside > WORTH_CULLING * tried;
  }

  excludes(mesh: MeshObject): boolean {
    const bounds = (mesh.batch as Batch | undefined)?.keepsToBounds && ownBounds(mesh);
    if (!bounds) return false;
    const floats = this.#floats;
    const at = mesh.slot * INSTANCE_FLOATS;
    if (floats[at + INSTANCE_DATA.parent] !== this.#parent) this.#enter(floats[at + INSTANCE_DATA.parent]);
    const { center, radius } = bounds;
    const planes = this.#local;
    for (let plane = 0; plane < 24; plane += 4) {
      // The plane in the mesh's own space, where its bounds are a true sphere however it is stretched.
      const a = planes[plane];
      const b = planes[plane + 1];
      const c = planes[plane + 2];
      const x = a * floats[at] + b * floats[at + 4] + c * floats[at + 8];
      const y = a * floats[at + 1] + b * floats[at + 5] + c * floats[at + 9];
      const z = a * floats[at + 2] + b * floats[at + 6] + c * floats[at + 10];
      const w = a * floats[at + 3] + b * floats[at + 7] + c * floats[at + 11] + planes[plane + 3];
      const distance = x * center[0] + y * center[1] + z * center[2] + w;
      if (distance < 0 && distance * distance > radius * radius * (x * x + y * y + z * z)) return true;
    }
    return false;
  }

  #enter(parent: number): void {
    const floats = this.#floats;
    const planes = this.#planes;
    this.#parent = parent;
    for (let plane = 0; plane < 24; plane += 4)
      for (let i = 0, at = parent * INSTANCE_FLOATS; i < 4; i++, at++)
        this.#local[plane + i] =
          planes[plane] * floats[at] +
          planes[plane + 1] * floats[at + 4] +
          planes[plane + 2] * floats[at + 8] +
          (i < 3 ? 0 : planes[plane + 3]);
  }
}
