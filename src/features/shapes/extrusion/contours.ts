export interface Point {
  x: number;
  y: number;
}

/** A closed polygon. Its last point joins its first. */
export type Contour = readonly Point[];

/** One connected area: its anticlockwise outline, and then its clockwise holes. So it lies to the left of each edge. */
export type Region = readonly Contour[];

export interface Box {
  left: number;
  right: number;
  low: number;
  high: number;
}

/** In radians. A contour that turns by more has a corner. */
export const SHARPEST_CURVE = 0.62;

/** Twice the area of a triangle, which is positive if `c` is to the left of the way from `a` to `b`. */
export const side = (a: Point, b: Point, c: Point): number =>
  (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

export const distance = (a: Point, b: Point): number => Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);

export const after = <Item>(ring: readonly Item[], i: number): Item => ring[(i + 1) % ring.length];

/** Positive for an anticlockwise contour. */
export const areaOf = (contour: Contour): number =>
  contour.reduce((sum, point, i) => sum + side(contour[0], point, after(contour, i)), 0) / 2;

export const lengthOf = (contour: Contour): number =>
  contour.reduce((sum, point, i) => sum + distance(point, after(contour, i)), 0);

export function boxOf(contours: readonly Contour[]): Box {
  const box = { left: Infinity, right: -Infinity, low: Infinity, high: -Infinity };
  for (const contour of contours) {
    for (const { x, y } of contour) {
      box.left = Math.min(box.left, x);
      box.right = Math.max(box.right, x);
      box.low = Math.min(box.low, y);
      box.high = Math.max(box.high, y);
    }
  }
  return box;
}

export const sizeOf = ({ left, right, low, high }: Box): number => Math.max(right - left, high - low);
