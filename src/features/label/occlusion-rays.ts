import type { MeshObject } from '../mesh/index.js';
import { FAST_SEARCH, type Sight } from '../picking/index.js';
import { findOccluder } from './occlusion.js';

/** To skin or morph a vertex costs about as much as to scan this many triangles. */
const POSING_COST = 32;
/** How much of the recent work still counts a frame later. */
const KEPT_SHARE = 0.8;

/**
 * Casts the rays of one canvas's labels. Vertices that keep changing have no BVH, so each ray scans them all. So rays
 * wait while the recent work comes to more than one quick scan.
 */
export class OcclusionRays {
  readonly #caster = new FAST_SEARCH.module!.PatientCaster();
  readonly #poses = new WeakSet();
  /** A pose serves all the rays of its frame, so it counts against later frames. */
  #posedVertices = 0;

  endFrame(): void {
    const spent = this.#caster.scanned + POSING_COST * this.#posedVertices;
    this.#caster.scanned = KEPT_SHARE * spent;
    this.#posedVertices = 0;
  }

  /** Whether a mesh that `mayHide` a point does so. Gives `undefined` if the ray must wait for a later frame. */
  isHidden(
    sight: Sight,
    point: ArrayLike<number>,
    mayHide: (mesh: MeshObject) => boolean,
  ): boolean | undefined {
    if (this.#caster.scanned >= FAST_SEARCH.module!.QUICK_TO_SCAN) return undefined;
    return this.#caster.cast(
      (canSearch) =>
        !!findOccluder(sight, point, {
          visits: (mesh) => {
            if (!mayHide(mesh)) return false;
            this.#countPose(mesh);
            return canSearch(mesh);
          },
        }),
    );
  }

  #countPose({ node }: MeshObject): void {
    const posed = node.file?.posedGeometry();
    if (!posed || this.#poses.has(posed)) return;
    this.#poses.add(posed);
    this.#posedVertices += posed.vertexCount;
  }
}
