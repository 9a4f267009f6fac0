import { mat3, vec3 } from 'gl-matrix';
import { getOrAdd } from '../../support/collections.js';
import {
  measureBounds,
  readPoints,
  vertexOrder,
  type Bounds,
  type Geometry,
  type Glyphs,
  type Triple,
} from '../geometry/index.js';

/** A geometry's one shape and its offsets, unpacked. */
interface Parts {
  points: Float32Array;
  /** The vertices that are drawn, each once. */
  used: number[];
  offsets: Float32Array;
  /** The distance from the shape's origin that holds it. */
  reach: number;
}

const unpacked = new WeakMap<Geometry, Parts>();

const partsOf = (geometry: Geometry): Parts =>
  getOrAdd(unpacked, geometry, () => {
    const { roles, indices, vertexCount } = geometry.thin ?? geometry;
    const own = measureBounds(roles.position!, undefined, indices);
    return {
      points: readPoints(roles.position!),
      used: [...new Set(Array.from(vertexOrder(indices, vertexCount)))],
      offsets: readPoints(roles.offset!),
      reach: own ? vec3.length(own.center) + own.radius : 0,
    };
  });

const own = new Float64Array(9);

export class GlyphSet implements Glyphs {
  readonly hasMirrored: boolean = false;
  /** For each instance, the most that it lengthens any vector. */
  readonly #stretches: Float32Array;
  readonly #longest: number = 0;

  /** Each matrix is a scale and then a turn, so its columns are at right angles. */
  constructor(private readonly matrices: Float32Array) {
    this.#stretches = new Float32Array(matrices.length / 9);
    for (let instance = 0; instance < this.#stretches.length; instance++) {
      this.hasMirrored ||= mat3.determinant(this.#matrixOf(instance)) < 0;
      let most = 0;
      for (let at = 9 * instance; at < 9 * instance + 9; at += 3)
        most = Math.max(most, matrices[at] ** 2 + matrices[at + 1] ** 2 + matrices[at + 2] ** 2);
      this.#longest = Math.max(this.#longest, (this.#stretches[instance] = Math.sqrt(most)));
    }
  }

  transform(matrix: Float64Array, instance: number): boolean {
    this.#matrixOf(instance);
    for (let row = 0; row < 4; row++) {
      const [x, y, z] = [matrix[row], matrix[row + 4], matrix[row + 8]];
      for (let i = 0; i < 3; i++)
        matrix[row + 4 * i] = x * own[3 * i] + y * own[3 * i + 1] + z * own[3 * i + 2];
    }
    return mat3.determinant(own) < 0;
  }

  movePoint(point: number[], instance: number): void {
    vec3.transformMat3(point, point, this.#matrixOf(instance));
  }

  box(geometry: Geometry): number[] {
    const reach = this.#longest * partsOf(geometry).reach;
    return [-reach, -reach, -reach, reach, reach, reach];
  }

  /** Only an instance whose sphere passes the span so far has its vertices visited. Comparisons skip NaN. */
  span(geometry: Geometry, x: number, y: number, z: number): [number, number] {
    const { points, used, offsets, reach } = partsOf(geometry);
    const { matrices } = this;
    const middleOf = (i: number): number =>
      x * offsets[3 * i] + y * offsets[3 * i + 1] + z * offsets[3 * i + 2];
    const count = this.#stretches.length;
    const scaledReach = reach * Math.hypot(x, y, z);
    // The outermost instances come first, so that few of the rest can matter.
    let [first, last] = [0, 0];
    for (let i = 1; i < count; i++) {
      if (middleOf(i) < middleOf(first)) first = i;
      if (middleOf(i) > middleOf(last)) last = i;
    }
    let [low, high] = [Infinity, -Infinity];
    for (let turn = count && -2; turn < count; turn++) {
      const instance = turn < 0 ? (turn < -1 ? first : last) : turn;
      const middle = middleOf(instance);
      const radius = scaledReach * this.#stretches[instance];
      if (!isFinite(middle) || (middle - radius >= low && middle + radius <= high)) continue;
      for (let i = 0, at = 9 * instance; i < 3; i++, at += 3)
        own[i] = x * matrices[at] + y * matrices[at + 1] + z * matrices[at + 2];
      for (const vertex of used) {
        const at = 3 * vertex;
        const value = middle + own[0] * points[at] + own[1] * points[at + 1] + own[2] * points[at + 2];
        if (value < low) low = value;
        if (value > high) high = value;
      }
    }
    return [low, high];
  }

  bounds(geometry: Geometry): Bounds | undefined {
    const spans = [0, 1, 2].map((axis) => this.span(geometry, +(axis === 0), +(axis === 1), +(axis === 2)));
    const [min, max] = [0, 1].map((end) => spans.map((span) => span[end]) as Triple);
    if (min[0] > max[0]) return undefined;
    const center = vec3.lerp([], min, max, 0.5) as Triple;
    const { offsets, reach } = partsOf(geometry);
    let radius = 0;
    this.#stretches.forEach((stretch, instance) => {
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) squared += (offsets[3 * instance + axis] - center[axis]) ** 2;
      if (squared < Infinity) radius = Math.max(radius, Math.sqrt(squared) + stretch * reach);
    });
    return { min, max, center, radius: Math.min(radius, vec3.distance(center, max)) };
  }

  /** Valid until the next call. */
  #matrixOf(instance: number): Float64Array {
    for (let i = 0; i < 9; i++) own[i] = this.matrices[9 * instance + i];
    return own;
  }
}

export const isMirroredInPlaces = ({ glyphs, isTriangles }: Geometry): boolean =>
  isTriangles && glyphs instanceof GlyphSet && glyphs.hasMirrored;
