// The curve through a path's points, with a frame that does not twist along it.

import { quat, vec3 } from 'gl-matrix';
import type { Vector3 } from '../../values/parsers.js';

export interface Station {
  point: vec3;
  /** The curve's direction. */
  ahead: vec3;
  /** At right angles to `ahead`. */
  across: vec3;
  /** The length of the curve up to here. */
  along: number;
}

const MOST_HALVINGS = 7;

/** Doubles, since a path may be far from the origin. */
export const blank = (): vec3 => [0, 0, 0];

const wayBetween = (from: Readonly<vec3>, to: Readonly<vec3>): vec3 =>
  vec3.normalize(blank(), vec3.subtract(blank(), to, from));

/** The Bézier handle at `point` towards `next`, of a centripetal Catmull-Rom spline, which makes no loops or cusps. */
function handleOf(before: Vector3 | undefined, point: Vector3, next: Vector3): vec3 {
  if (!before) return vec3.lerp(blank(), point, next, 1 / 3);
  const [a, b] = [before, next].map((other) => Math.sqrt(vec3.distance(point, other)));
  const way = vec3.add(blank(), wayBetween(before, point), wayBetween(point, next));
  return vec3.scaleAndAdd(way, point, way, (a * b * b) / (3 * (a + b)));
}

/** Stations close enough that the curve turns by at most `step` radians between two. `onGrowth` gets their count. */
export function spineOf(
  points: Vector3[],
  isLoop: boolean,
  step: number,
  onGrowth: (count: number) => void,
): Station[] {
  const stations: Station[] = [];
  const add = (point: vec3, ahead: vec3): void => {
    const last = stations.at(-1);
    const across = blank();
    if (last) vec3.transformQuat(across, last.across, quat.rotationTo([0, 0, 0, 1], last.ahead, ahead));
    else across[Math.abs(ahead[2]) < 0.9 ? 2 : 1] = -1;
    vec3.normalize(across, vec3.scaleAndAdd(across, across, ahead, -vec3.dot(across, ahead)));
    const along = last ? last.along + vec3.distance(last.point, point) : 0;
    onGrowth(stations.push({ point, ahead, across, along }));
  };
  const divide = (a: vec3, b: vec3, c: vec3, d: vec3, halvings: number): void => {
    const chord = wayBetween(a, d);
    // Where the path turns straight back, a handle has no length.
    const [leaving, arriving] = [wayBetween(a, b), wayBetween(c, d)].map((way) =>
      vec3.length(way) ? way : chord,
    );
    if (!stations.length) add(a, leaving);
    if (!halvings || vec3.angle(leaving, chord) + vec3.angle(chord, arriving) <= step)
      return add(d, arriving);
    const middle = (from: vec3, to: vec3): vec3 => vec3.lerp(blank(), from, to, 0.5);
    const [ab, bc, cd] = [middle(a, b), middle(b, c), middle(c, d)];
    const [abc, bcd] = [middle(ab, bc), middle(bc, cd)];
    const half = middle(abc, bcd);
    divide(a, ab, abc, half, halvings - 1);
    divide(half, bcd, cd, d, halvings - 1);
  };
  const at = (i: number): Vector3 => (isLoop ? points.at(i % points.length)! : points[i]);
  for (let i = 0; i < points.length - Number(!isLoop); i++) {
    const [from, to] = [at(i), at(i + 1)];
    divide([...from], handleOf(at(i - 1), from, to), handleOf(at(i + 2), to, from), [...to], MOST_HALVINGS);
  }
  if (isLoop) closeLoop(stations);
  return stations;
}

/** A frame that is carried round a loop comes back turned. The turn is undone evenly along the way. */
function closeLoop(stations: Station[]): void {
  const [first, last] = [stations[0], stations.at(-1)!];
  const sine = vec3.dot(vec3.cross(blank(), last.across, first.across), first.ahead);
  const turn = Math.atan2(sine, vec3.dot(last.across, first.across));
  for (const { across, ahead, along } of stations)
    vec3.transformQuat(across, across, quat.setAxisAngle([0, 0, 0, 1], ahead, (turn * along) / last.along));
  stations[stations.length - 1] = { ...first, along: last.along };
}
