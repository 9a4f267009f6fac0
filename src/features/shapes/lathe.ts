import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { areaOf, distance, SHARPEST_CURVE, type Point } from './extrusion/contours.js';
import { pathPoints } from './path-points.js';
import { revolve, type Profile } from './revolve.js';
import type { Builder } from './shape-input.js';

/** Gives a line its normals, and breaks it at its corners. */
function profileOf(points: Point[], isLoop: boolean): Profile {
  const edges = points.slice(1).map((to, i) => {
    const from = points[i];
    return { from, to, x: to.y - from.y, y: from.x - to.x, length: distance(from, to) };
  });
  type Edge = (typeof edges)[number];
  const unit = (x: number, y: number): Point => ({ x: x / Math.hypot(x, y), y: y / Math.hypot(x, y) });
  const isSmooth = (a: Edge, b?: Edge): b is Edge =>
    !!b && a.x * b.x + a.y * b.y > Math.cos(SHARPEST_CURVE) * a.length * b.length;
  /** At the axis, a curve goes on into its own mirror image. */
  const normalAt = (point: Point, edge: Edge, other?: Edge): Point => {
    const next = point.x ? other : { ...edge, x: -edge.x };
    return isSmooth(edge, next) ? unit(edge.x + next.x, edge.y + next.y) : unit(edge.x, edge.y);
  };
  const total = edges.reduce((sum, { length }) => sum + length, 0);
  const profile: Profile = [];
  let v = 0;
  edges.forEach((edge, i) => {
    const before = isLoop ? edges.at(i - 1) : edges[i - 1];
    const next = edges[isLoop ? (i + 1) % edges.length : i + 1];
    if (!i || !isSmooth(edge, before))
      profile.push([{ ...edge.from, normal: normalAt(edge.from, edge, before), v }]);
    v += edge.length / total;
    profile.at(-1)!.push({ ...edge.to, normal: normalAt(edge.to, edge, next), v });
  });
  return profile;
}

export const lathe: Builder = (input) => {
  const { points: given, isLoop } = pathPoints(input.path!, 2);
  const widest = given.reduce((most, [x]) => (Math.abs(x) > Math.abs(most) ? x : most), 0);
  const points = given.map(([x, y]) => ({ x: Math.abs(x / widest) > 1e-6 ? x * Math.sign(widest) : 0, y }));
  if (points.some(({ x }) => x < 0))
    throw new Diagnostic('invalid-value', 'expected a path that stays on one side of the y axis.');
  const [first, last] = [points[0], points.at(-1)!];
  if (isLoop) points.push(first);
  // The profile may be written in either direction. Its outside is away from what it encloses with the axis.
  if (areaOf(isLoop ? points : [{ ...first, x: 0 }, ...points, { ...last, x: 0 }]) < 0) points.reverse();
  return revolve(profileOf(points, isLoop), input, 'y', isLoop || !(first.x || last.x));
};
