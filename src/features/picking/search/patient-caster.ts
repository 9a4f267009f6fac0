import type { MeshObject } from '../../mesh/index.js';
import { pickableOf, pickedGeometry } from '../pickable.js';
import { buildAtRest } from './background.js';
import { finderOf } from './finder.js';

/** Up to this many primitives are scanned in a millisecond or two. */
export const QUICK_TO_SCAN = 1 << 18;

/** Casts rays that can wait for the BVHs of large meshes, as those of a hover or a label can. */
export class PatientCaster {
  /** Counts the primitives that its rays have had to scan. */
  scanned = 0;
  #isWaiting = false;
  /** Vertices that keep changing never get a BVH, so the ray after a wait scans whatever it meets. */
  #hasWaited = false;

  /** `retry` is called at the end of a wait. */
  constructor(private readonly retry?: () => void) {}

  /** Calls `cast` with a test of which meshes to visit. Gives `undefined` if one was left out, which may lie in front. */
  cast<Result>(cast: (visits: (mesh: MeshObject) => boolean) => Result): Result | undefined {
    const builds: Promise<void>[] = [];
    const most = this.#hasWaited ? Infinity : this.scanned + QUICK_TO_SCAN;
    const result = cast((mesh) => {
      const geometry = pickedGeometry(mesh);
      const { primitives, copies } = geometry ? pickableOf(geometry) : {};
      for (const part of [primitives, copies]) {
        if (!part || finderOf(part).bvh) continue;
        if (!builds.length && this.scanned + part.count <= most) this.scanned += part.count;
        else builds.push(buildAtRest(mesh, finderOf(part)));
      }
      return !builds.length;
    });
    this.#hasWaited = false;
    if (!builds.length) return result;
    if (!this.#isWaiting) void this.#waitFor(builds);
    return undefined;
  }

  async #waitFor(builds: Promise<void>[]): Promise<void> {
    this.#isWaiting = true;
    await Promise.all(builds);
    this.#isWaiting = false;
    this.#hasWaited = true;
    this.retry?.();
  }
}
