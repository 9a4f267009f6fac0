import {
  ALPHA,
  decode,
  deviationOf,
  largestScale,
  RECORD_WORDS,
  ROTATION,
  SCALE,
  type Records,
} from './record.js';

type Vector = ArrayLike<number>;

/** Words in each run of records that shares a bounding sphere. Compressed formats keep neighbours together. */
const RUN = 256 * RECORD_WORDS;
/** How many standard deviations from its centre a splat ends. */
const REACH = 3;
/** A ray stops where no more than this much of it gets through. */
const STOPPED = 0.5;

/** By the high byte of a stored scale: a distance that the splat does not reach. */
const REACHES = new Float32Array(256).map((_, high) => REACH * deviationOf(256 * high + 255));

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector, b: Vector): number[] =>
  [1, 2, 0].map((next, axis) => a[next] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[next]);

/** `ray` is a point and a direction of length 1. */
function passesWithin(ray: Float64Array, points: Float32Array, at: number, radius: number): boolean {
  const x = points[at] - ray[0];
  const y = points[at + 1] - ray[1];
  const z = points[at + 2] - ray[2];
  const along = x * ray[3] + y * ray[4] + z * ray[5];
  return x * x + y * y + z * z - along * along <= radius * radius;
}

/** Finds where a ray through a capture has been covered by half. */
export class RayCaster {
  /** x y z and radius for each run. */
  readonly #spheres: Float32Array;

  constructor(private readonly records: Records) {
    const { floats, shorts, shown } = records;
    const end = RECORD_WORDS * shown;
    const spheres = (this.#spheres = new Float32Array(4 * Math.ceil(end / RUN)));
    for (let first = 0, sphere = 0; first < end; first += RUN, sphere += 4) {
      const [x, y, z] = floats.subarray(first, first + 3);
      let radius = 0;
      for (let at = first; at < first + RUN && at < end; at += RECORD_WORDS) {
        const distance = Math.sqrt(
          (floats[at] - x) ** 2 + (floats[at + 1] - y) ** 2 + (floats[at + 2] - z) ** 2,
        );
        radius = Math.max(radius, distance + REACHES[largestScale(shorts, at) >> 8]);
      }
      spheres.set([x, y, z, radius], sphere);
    }
  }

  cast(from: Vector, to: Vector, clips: readonly Vector[]): number | undefined {
    const { floats, shorts, shown } = this.records;
    const spheres = this.#spheres;
    const end = RECORD_WORDS * shown;
    const way = [0, 1, 2].map((axis) => to[axis] - from[axis]);
    const ray = Float64Array.of(from[0], from[1], from[2], ...way.map((part) => part / Math.hypot(...way)));
    const met: [share: number, alpha: number][] = [];
    for (let first = 0, sphere = 0; first < end; first += RUN, sphere += 4) {
      if (!passesWithin(ray, spheres, sphere, spheres[sphere + 3])) continue;
      for (let at = first; at < first + RUN && at < end; at += RECORD_WORDS) {
        if (!passesWithin(ray, floats, at, REACHES[largestScale(shorts, at) >> 8])) continue;
        const center = floats.subarray(at, at + 3);
        if (clips.every((plane) => dot(plane, center) + plane[3] >= 0)) met.push(this.#meet(at, from, way));
      }
    }
    let through = 1;
    return met
      .filter(([share]) => share >= 0 && share <= 1)
      .sort(([a], [b]) => a - b)
      .find(([, alpha]) => (through *= 1 - alpha) <= STOPPED)?.[0];
  }

  /** Where along the ray a splat is densest, and its alpha there. */
  #meet(at: number, from: Vector, way: Vector): [share: number, alpha: number] {
    const { floats, shorts } = this.records;
    const turn = [0, 1, 2].map((axis) => decode(shorts[2 * at + ROTATION + axis], 1));
    const grow = 2 / (1 + dot(turn, turn));
    const inverse = turn.map((part) => -grow * part);
    // In this space the splat is a ball with a standard deviation of 1.
    const toBall = (vector: Vector): number[] => {
      const once = cross(inverse, vector);
      return cross(inverse, once).map(
        (twice, axis) =>
          (vector[axis] + 2 * ((grow - 1) * once[axis] + twice)) / deviationOf(shorts[2 * at + SCALE + axis]),
      );
    };
    const origin = toBall([0, 1, 2].map((axis) => from[axis] - floats[at + axis]));
    const step = toBall(way);
    const share = -dot(origin, step) / dot(step, step);
    const nearest = origin.map((part, axis) => part + share * step[axis]);
    return [share, (shorts[2 * at + ALPHA] / 65535) * Math.exp(-dot(nearest, nearest) / 2)];
  }
}
