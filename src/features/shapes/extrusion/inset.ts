// Finds the inner edge of a bevel. It is as wide as asked wherever there is room, and narrower in thin parts.

import {
  after,
  areaOf,
  boxOf,
  distance,
  lengthOf,
  side,
  sizeOf,
  type Contour,
  type Point,
  type Region,
} from './contours.js';
import { forEachCrossing, type Segment } from './crossings.js';

/** A point of a contour, with the edge that leaves it. */
export interface Corner extends Point {
  /** The edge's unit normal, pointing into the region. */
  inward: Point;
  /** The length of the contour's edge that this edge is part of. */
  span: number;
  /** The width of the bevel here. */
  width: number;
  /** Where the bevel meets the face. Corners whose edges have shrunk to nothing share one object. */
  inner: Point;
  /** It divides a long edge, so that the width can change along it. */
  isAdded?: boolean;
}

/** Neighbouring corners that have one inner point. */
interface Run {
  corners: Corner[];
  /** The corner whose edge leads to the first. */
  before: Corner;
  turn: number;
  width: number;
  /** Where the edges on either side of the run meet. */
  base: Point;
  inner: Point;
}

/** The most of a thin part's thickness that the bevel on each side takes. */
const MOST_OF_THICKNESS = 0.42;
/** How fast the width may change along a contour. */
const TAPER = 0.5;
/** In radians. Edges that turn by more meet too far away to be joined. */
const SHARPEST_JOIN = 2.8;
const ROUNDS = 30;

const moved = (point: Point, way: Point, by: number): Point => ({
  x: point.x + way.x * by,
  y: point.y + way.y * by,
});
const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;

/** The angle from one corner's edge to another's. It is positive where the region is convex. */
export const turnBetween = ({ inward: a }: Corner, { inward: b }: Corner): number =>
  Math.atan2(a.x * b.y - a.y * b.x, dot(a, b));

/** Spelt out, since corners that were spread from others would have several shapes, which slows all that reads them. */
const cornerAt = ({ x, y }: Point, { inward, span, width, inner }: Corner, isAdded: boolean): Corner => ({
  x,
  y,
  inward,
  span,
  width,
  inner,
  isAdded,
});

function cornersOf(contour: Contour, width: number, longest: number): Corner[] {
  const edges = contour.flatMap((point, i): Corner[] => {
    const [{ x, y }, next] = [point, after(contour, i)];
    const span = distance(point, next);
    const inward = { x: (y - next.y) / span, y: (next.x - x) / span };
    return span ? [{ x, y, inward, span, width, inner: point }] : [];
  });
  return edges.flatMap((edge, i) => {
    const before = edges.at(i - 1)!;
    const turn = turnBetween(before, edge);
    const angle = Math.atan2(before.inward.y, before.inward.x) + turn / 2;
    // The mitre of a sharp notch would reach far into the region, so an edge of no length cuts it off.
    const corners =
      width && turn < -2
        ? [cornerAt(edge, { ...edge, inward: { x: Math.cos(angle), y: Math.sin(angle) } }, false)]
        : [];
    const parts = Math.ceil(edge.span / longest) || 1;
    const way = { x: edge.inward.y, y: -edge.inward.x };
    for (let part = 0; part < parts; part++)
      corners.push(cornerAt(moved(edge, way, (edge.span * part) / parts), edge, part > 0));
    return corners;
  });
}

/** Narrows the bevel of each edge that faces another across a thin part. */
function fitThickness(rings: Corner[][], width: number): void {
  const reach = width / MOST_OF_THICKNESS;
  const segments = rings.flatMap((ring) =>
    ring.flatMap((corner, i) => {
      const next = after(ring, i);
      const middle = { x: (corner.x + next.x) / 2, y: (corner.y + next.y) / 2 };
      return [
        { from: corner, to: next, corner, next, isRay: false },
        { from: middle, to: moved(middle, corner.inward, reach), corner, next, isRay: true },
      ];
    }),
  );
  forEachCrossing<(typeof segments)[number]>(segments, (a, b) => {
    const [ray, edge] = a.isRay ? [a, b] : [b, a];
    if (a.isRay === b.isRay || dot(a.corner.inward, b.corner.inward) > -0.9) return;
    const thickness = Math.abs(side(edge.from, edge.to, ray.from)) / distance(edge.from, edge.to);
    for (const end of [ray.corner, ray.next]) end.width = Math.min(end.width, MOST_OF_THICKNESS * thickness);
  });
}

function taper(ring: Corner[]): void {
  for (const order of [ring, [...ring].reverse()]) {
    for (let i = 0; i < 2 * order.length; i++) {
      const [corner, next] = [order[i % order.length], after(order, i)];
      next.width = Math.min(next.width, corner.width + TAPER * distance(corner, next));
    }
  }
}

function runOf(corners: Corner[], before: Corner, turn: number, width: number): Run {
  const [first, last] = [corners[0], corners.at(-1)!];
  const [a, b] = [before.inward, last.inward];
  const base =
    Math.abs(turn) > 0.3
      ? moved(first, { x: a.y, y: -a.x }, dot(moved(first, last, -1), b) / (a.x * b.y - a.y * b.x || 1))
      : { x: (first.x + last.x) / 2, y: (first.y + last.y) / 2 };
  const inner = moved(base, moved(a, b, 1), width / Math.max(1 + dot(a, b), 1e-3));
  return { corners, before, turn, width, base, inner };
}

/** Moves each edge inwards. One that would turn round is left out, and its neighbours meet in its place. */
function placeInnerPoints(ring: Corner[]): void {
  let runs = ring.map((corner, i) =>
    runOf([corner], ring.at(i - 1)!, turnBetween(ring.at(i - 1)!, corner), corner.width),
  );
  for (let count = 0; count !== runs.length;) {
    count = runs.length;
    // The share of the way in at which the edge after each run shrinks to nothing.
    const ends = runs.map((run, i) => {
      const next = after(runs, i);
      const { x, y } = next.before.inward;
      const length = (from: Point, to: Point): number => (to.x - from.x) * y - (to.y - from.y) * x;
      const outer = Math.max(0, length(run.base, next.base));
      const inner = length(run.inner, next.inner);
      return inner < 0 && Math.abs(run.turn + next.turn) < SHARPEST_JOIN ? outer / (outer - inner) : Infinity;
    });
    const taken = new Set<Run>();
    runs = runs
      .map((run, i, all) => {
        const next = after(all, i);
        const isFirstToEnd = ends[i] < Infinity && ends[i] <= Math.min(ends.at(i - 1)!, after(ends, i));
        if (!isFirstToEnd || taken.has(run) || taken.has(next)) return run;
        taken.add(run).add(next);
        const width = Math.min(run.width, next.width);
        return runOf([...run.corners, ...next.corners], run.before, run.turn + next.turn, width);
      })
      .filter((run) => !taken.has(run));
  }
  for (const { corners, inner } of runs) for (const corner of corners) corner.inner = inner;
}

/** The corners at which the bevel is inside out, or overlaps another part of itself. */
function findFaults(rings: Corner[][]): Set<Corner> {
  const faults = new Set<Corner>();
  const segments: (Segment & { owners: Corner[] })[] = [];
  for (const ring of rings) {
    ring.forEach((corner, i) => {
      const next = after(ring, i);
      const { inner, inward } = corner;
      const isTurned = dot(moved(next.inner, inner, -1), { x: inward.y, y: -inward.x }) < 0;
      // A strip that is not convex would be cut into triangles that fold over.
      const isDented =
        side(inner, corner, next) < 0 ||
        side(corner, next, next.inner) < 0 ||
        side(next, next.inner, inner) < 0 ||
        side(next.inner, inner, corner) < 0;
      if (isTurned || isDented) faults.add(corner).add(next);
      segments.push(
        { from: corner, to: next, owners: [] },
        { from: corner, to: inner, owners: [corner] },
        { from: inner, to: next.inner, owners: [corner, next] },
      );
    });
  }
  forEachCrossing(segments, (a, b) => [...a.owners, ...b.owners].forEach((corner) => faults.add(corner)));
  return faults;
}

/** The corners of each of a region's contours, with a bevel of at most `widest`. */
export function inset(region: Region, widest: number): Corner[][] {
  const total = (measure: (contour: Contour) => number): number =>
    region.reduce((sum, contour) => sum + measure(contour), 0);
  // Twice the area over the perimeter is the radius of a disc, and half the side of a square.
  const width = Math.min(widest, (1.9 * total(areaOf)) / total(lengthOf));
  const longest = width ? Math.max(width, sizeOf(boxOf(region)) / 64) : Infinity;
  const rings = region.map((contour) => cornersOf(contour, width, longest));
  if (!width) return rings;
  fitThickness(rings, width);
  for (let round = 1; ; round++) {
    rings.forEach(taper);
    rings.forEach(placeInnerPoints);
    const faults = findFaults(rings);
    if (!faults.size) break;
    if (round === ROUNDS) return inset(region, 0);
    // Where contours touch there is room for no bevel at all.
    for (const corner of faults) corner.width *= round < 8 ? 0.8 : round < 16 ? 0.4 : 0;
  }
  return rings.map((ring) =>
    ring.filter((corner, i) => {
      const others = [ring.at(i - 1)!, after(ring, i)];
      const depth = (other: Corner): number => dot(moved(other.inner, corner.inner, -1), corner.inward);
      const changes = (other: Corner): boolean =>
        Math.abs(other.width - corner.width) + Math.abs(depth(other)) > 1e-9 * width;
      return !corner.isAdded || others.some(changes);
    }),
  );
}
