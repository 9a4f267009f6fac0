import type { Primitives } from '../primitives.js';
import { DEPTH_STEP, type Probe } from '../probe.js';

export type Visit = (primitive: number) => void;

/** In CSS pixels. It covers rounding, for a ray along the very edge of a box. */
const SLACK = 1e-3;
/** The four sides of a beam come before its far end. */
const FAR_PLANE = 16;

/** The thin frustum around a probe's ray, as planes in a mesh's own space. It rules out most primitives cheaply. */
export class Beam {
  /** a b c d for each plane. Inside the beam, ax + by + cz + d is never negative. */
  readonly #planes: number[] = [];
  #farthest = NaN;

  constructor(
    private readonly probe: Probe,
    /** If each point stands for an instance: the AABB of one, as min and then max. */
    private readonly around?: readonly number[],
  ) {
    for (let side = 0; side < 4; side++)
      this.#setPlane(4 * side, side >> 1, side & 1 ? 1 : -1, probe.reach + SLACK);
    this.#shorten();
  }

  /** Whether the beam may meet an AABB, given as six numbers from `at`. An empty one gives NaN or -Infinity, and fails. */
  meetsBox(boxes: Float32Array, at: number): boolean {
    const planes = this.#planes;
    for (let plane = 0; plane <= FAR_PLANE; plane += 4) {
      let highest = planes[plane + 3];
      for (let axis = 0; axis < 3; axis++)
        highest += planes[plane + axis] * boxes[at + axis + (planes[plane + axis] > 0 ? 3 : 0)];
      if (!(highest >= 0)) return false;
    }
    return true;
  }

  /** Visits those of some consecutive primitives that are not wholly outside one side of the beam. */
  sift(primitives: Primitives, from: number, to: number, visit: Visit): void {
    const { points, cornersEach } = primitives;
    for (let i = from; i < to; i++) {
      let outside = 15;
      for (let corner = i * cornersEach; outside && corner < (i + 1) * cornersEach; corner++)
        outside &= this.#outcode(points, 3 * primitives.vertexAt(corner));
      if (outside) continue;
      visit(i);
      this.#shorten();
    }
  }

  /** Like `sift`, for all the primitives. A vertex that several share is placed only once. */
  scan(primitives: Primitives, visit: Visit): void {
    const { points, cornersEach, count } = primitives;
    if (3 * count * cornersEach <= points.length) return this.sift(primitives, 0, count, visit);
    const outcodes = new Uint8Array(points.length / 3);
    for (let i = 0; i < outcodes.length; i++) outcodes[i] = this.#outcode(points, 3 * i);
    const [middle, last] = [cornersEach >> 1, cornersEach - 1];
    for (let i = 0, first = 0; i < count; i++, first += cornersEach) {
      const outside =
        outcodes[primitives.vertexAt(first)] &
        outcodes[primitives.vertexAt(first + middle)] &
        outcodes[primitives.vertexAt(first + last)];
      if (!outside) visit(i);
    }
  }

  /** A bit for each side that a point is outside. A missing point, which is NaN, is outside them all. */
  #outcode(points: Float32Array, at: number): number {
    const planes = this.#planes;
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    return (
      15 ^
      +(planes[0] * x + planes[1] * y + planes[2] * z + planes[3] >= 0) ^
      (+(planes[4] * x + planes[5] * y + planes[6] * z + planes[7] >= 0) << 1) ^
      (+(planes[8] * x + planes[9] * y + planes[10] * z + planes[11] >= 0) << 2) ^
      (+(planes[12] * x + planes[13] * y + planes[14] * z + planes[15] >= 0) << 3)
    );
  }

  /** Ends the beam at the nearest hit so far. */
  #shorten(): void {
    const { farthest } = this.probe;
    if (farthest !== this.#farthest)
      this.#setPlane(FAR_PLANE, 2, -1, (this.#farthest = farthest) + DEPTH_STEP);
  }

  /** A plane is `sign` times a row of the probe's matrix, plus `w` times its last row. */
  #setPlane(at: number, row: number, sign: number, w: number): void {
    const { probe, around } = this;
    const planes = this.#planes;
    for (let i = 0; i < 4; i++)
      planes[at + i] = sign * probe.matrix[row + 4 * i] + w * probe.matrix[3 + 4 * i];
    for (let axis = 0; around && axis < 3; axis++)
      planes[at + 3] += planes[at + axis] * around[axis + (planes[at + axis] > 0 ? 3 : 0)];
  }
}
