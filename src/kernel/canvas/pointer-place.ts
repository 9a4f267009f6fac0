import { cornersOf } from './corners.js';

type Point = readonly [x: number, y: number];

const cross = ([ax, ay]: Point, [bx, by]: Point): number => ax * by - ay * bx;
const minus = ([ax, ay]: Point, [bx, by]: Point, times = 1): Point => [times * ax - bx, times * ay - by];

/** Where a pointer is in a box, from 0 to 1 from its top left, under any CSS transform, perspective included. */
export function pointerPlace(box: Element, { clientX, clientY }: MouseEvent | Touch): Point {
  const [origin, right, below, far] = cornersOf(box).map(({ x, y }): Point => [x - clientX, y - clientY]);
  const rightEdge = minus(right, far);
  const bottomEdge = minus(below, far);
  const diagonal = minus(origin, far);
  // Perspective has divided each corner by its depth, which shows in how the diagonals cut each other.
  const span = cross(rightEdge, bottomEdge);
  const across = minus(right, origin, cross(diagonal, bottomEdge) / span);
  const down = minus(below, origin, cross(rightEdge, diagonal) / span);
  const area = cross(across, down);
  return [cross(down, origin) / area, cross(origin, across) / area];
}
