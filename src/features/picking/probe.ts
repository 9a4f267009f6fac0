import { clamp } from '../../support/numbers.js';
import type { Primitives } from './primitives.js';

// Rays are cast in clip space, as the GPU rasterises. A matrix takes a vertex there, scaled and shifted so that x / w
// and y / w are CSS pixels from the ray. Nothing is inverted, so a mesh that is scaled flat is no special case.

/** Depths closer than this are one value in a 24-bit depth buffer. */
export const DEPTH_STEP = 2 ** -23;

/** Clip-space x y z w of each corner of the primitive under test. */
const clip = new Float64Array(12);

/** Tests the primitives of one mesh against a ray. */
export class Probe {
  readonly matrix = new Float64Array(16);
  /** How far from the ray, in CSS pixels, a point or a line still counts as hit. */
  reach = 0;
  /** The greatest depth of interest. Depths run from -1 at the near plane to 1 at the far one. */
  farthest = 1;
  // The results of `hits`, valid after it returns true.
  depth = 0;
  isCounterClockwise = true;
  /** The barycentric coordinates of the hit. */
  readonly weights = [1, 0, 0];

  /** Whether the ray meets a primitive between the clip planes, ignoring `farthest`. `isRound` is for points. */
  hits(primitives: Primitives, primitive: number, isRound: boolean): boolean {
    const { points, cornersEach } = primitives;
    const { matrix, weights, reach } = this;
    for (let corner = 0; corner < cornersEach; corner++) {
      const at = 3 * primitives.vertexAt(primitive * cornersEach + corner);
      for (let row = 0; row < 4; row++) {
        clip[4 * corner + row] =
          matrix[row] * points[at] +
          matrix[row + 4] * points[at + 1] +
          matrix[row + 8] * points[at + 2] +
          matrix[row + 12];
      }
    }
    if (cornersEach === 3 ? !this.#weighTriangle() : cornersEach === 2 && !this.#weighSegment()) return false;
    if (cornersEach === 1) weights[0] = 1;
    let x = 0;
    let y = 0;
    let z = 0;
    let w = 0;
    for (let corner = 0; corner < cornersEach; corner++) {
      x += weights[corner] * clip[4 * corner];
      y += weights[corner] * clip[4 * corner + 1];
      z += weights[corner] * clip[4 * corner + 2];
      w += weights[corner] * clip[4 * corner + 3];
    }
    this.depth = z / w;
    const limit = (reach * w) ** 2;
    const isNear =
      cornersEach === 3 ||
      (isRound || cornersEach === 2 ? x * x + y * y <= limit : x * x <= limit && y * y <= limit);
    return isNear && w > 0 && Math.abs(this.depth) <= 1 + DEPTH_STEP;
  }

  /** Finds the barycentric coordinates. Neighbours compute a shared edge alike, so no ray slips between them. */
  #weighTriangle(): boolean {
    const a = clip[4] * clip[9] - clip[5] * clip[8];
    const b = clip[8] * clip[1] - clip[9] * clip[0];
    const c = clip[0] * clip[5] - clip[1] * clip[4];
    const area = a + b + c;
    if (!area || a * area < 0 || b * area < 0 || c * area < 0) return false;
    this.weights[0] = a / area;
    this.weights[1] = b / area;
    this.weights[2] = c / area;
    this.isCounterClockwise = area > 0;
    return true;
  }

  /** Clips the segment to the near plane, then finds its point nearest to the ray on the screen. */
  #weighSegment(): boolean {
    const startGap = clip[2] + clip[3];
    const endGap = clip[6] + clip[7];
    if (startGap < 0 && endGap < 0) return false;
    const cut = startGap / (startGap - endGap);
    const from = startGap < 0 ? cut : 0;
    const to = endGap < 0 ? cut : 1;
    const fromW = along(3, from);
    const toW = along(3, to);
    const x = along(0, from) / fromW;
    const y = along(1, from) / fromW;
    const dx = along(0, to) / toW - x;
    const dy = along(1, to) / toW - y;
    const onScreen = clamp(-(x * dx + y * dy) / (dx * dx + dy * dy) || 0, 0, 1);
    const inSpace = (onScreen * fromW) / (onScreen * fromW + (1 - onScreen) * toW);
    this.weights[0] = 1 - (this.weights[1] = from + (to - from) * inSpace);
    return true;
  }
}

const along = (row: number, share: number): number => clip[row] + (clip[row + 4] - clip[row]) * share;
