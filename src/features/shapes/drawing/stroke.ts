// The outlines of strokes. They cross themselves, and are right under the nonzero rule.

import { distance, type Contour, type Point } from '../extrusion/contours.js';
import type { Stroke } from './figure.js';
import type { Line } from './flatten.js';

/** A line that is one point has a direction only for the sake of its caps. */
type Dash = Line & { heading?: number };

const headingOf = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);

function dashesOf(line: Line, { dashes, dashOffset }: Stroke, onPoints: (count: number) => void): Dash[] {
  const period = dashes.reduce((sum, length) => sum + length, 0);
  if (!period || line.points.length < 2) return [line];
  const points = line.isClosed ? [...line.points, line.points[0]] : line.points;
  let index = 0;
  let left = dashes[0] - (((dashOffset % period) + period) % period);
  while (left < 0) left += dashes[++index % dashes.length];
  const made: Dash[] = [];
  const reach = (point: Point, heading: number, isNew: boolean): void => {
    if (index % 2) return;
    if (isNew) made.push({ points: [point], isClosed: false, heading });
    else if (distance(made.at(-1)!.points.at(-1)!, point)) made.at(-1)!.points.push(point);
  };
  points.slice(1).forEach((to, i) => {
    const from = points[i];
    const [length, heading] = [distance(from, to), headingOf(from, to)];
    if (!i) reach(from, heading, true);
    for (; left < length; left += dashes[index % dashes.length]) {
      onPoints(2);
      const point = { x: from.x + Math.cos(heading) * left, y: from.y + Math.sin(heading) * left };
      reach(point, heading, false);
      index++;
      reach(point, heading, true);
    }
    left -= length;
    reach(to, heading, false);
  });
  return made;
}

function outline({ points, isClosed, heading = 0 }: Dash, stroke: Stroke, tolerance: number): Contour[] {
  const radius = stroke.width / 2;
  const step = Math.max(0.02, 2 * Math.acos(Math.max(0.9, 1 - tolerance / radius)));
  const around = ({ x, y }: Point, angle: number, reach = radius): Point => ({
    x: x + reach * Math.cos(angle),
    y: y + reach * Math.sin(angle),
  });
  const arc = (center: Point, from: number, turn: number): Point[] => {
    const count = Math.ceil(turn / step) || 1;
    return Array.from({ length: count + 1 }, (_, i) => around(center, from + (turn * i) / count));
  };
  /** The right-hand side of a corner. */
  const join = (before: Point, point: Point, next: Point): Point[] => {
    const [arriving, leaving] = [headingOf(before, point), headingOf(point, next)];
    const turn = Math.atan2(Math.sin(leaving - arriving), Math.cos(leaving - arriving));
    const normal = arriving - Math.PI / 2;
    const ratio = 1 / Math.cos(turn / 2);
    const mitre = around(point, normal + turn / 2, radius * ratio);
    const [start, end] = [around(point, normal), around(point, normal + turn)];
    const room = Math.min(distance(before, point), distance(point, next)) / 2;
    // On the inside of a tight corner, going by way of the corner itself keeps the winding right.
    if (turn < 0) return distance(start, mitre) < room ? [mitre] : [start, point, end];
    if (turn < step || (stroke.join.startsWith('miter') && ratio <= stroke.miterLimit)) return [mitre];
    return stroke.join === 'round' ? arc(point, normal, turn) : [start, end];
  };
  const cap = (point: Point, angle: number): Point[] => {
    if (stroke.cap === 'round') return arc(point, angle - Math.PI / 2, Math.PI);
    const end = stroke.cap === 'square' ? around(point, angle) : point;
    return [around(end, angle - Math.PI / 2), around(end, angle + Math.PI / 2)];
  };
  if (points.length < 2) return [[...cap(points[0], heading), ...cap(points[0], heading + Math.PI)]];
  const sides = [points, [...points].reverse()].map((way) =>
    way.flatMap((point, i) => {
      if (isClosed || (i && way[i + 1])) return join(way.at(i - 1)!, point, way[(i + 1) % way.length]);
      return i ? cap(point, headingOf(way[i - 1], point)) : [];
    }),
  );
  return isClosed ? sides : [sides.flat()];
}

export function strokeOutlines(
  lines: Line[],
  stroke: Stroke,
  tolerance: number,
  onPoints: (count: number) => void,
): Contour[] {
  return lines
    .flatMap((line) => dashesOf(line, stroke, onPoints))
    .flatMap((dash) => {
      const contours = outline(dash, stroke, tolerance);
      onPoints(contours.flat().length - dash.points.length);
      return contours;
    });
}
