import { distance, side, type Point } from '../../shapes/index.js';

/** How far an outline may stray from the traced one, in pixels. */
export const TOLERANCE = 0.25;
/** Tracing cuts off a corner with an edge that is shorter than this. */
const CUT_CORNER = 2;

/** Marching squares: the closed lines along which the alpha is a half. The image's border must be clear. */
function contoursOf({ data, width, height }: ImageData): Point[][] {
  const alpha = (pixel: number): number => data[4 * pixel + 3] - 127.5;
  // A crossing is known by the pixel to its left or above, doubled, plus 1 if it is between rows.
  const following = new Map<number, number>();
  for (let pixel = 0; pixel < width * (height - 1) - 1; pixel++) {
    const first = alpha(pixel) > 0;
    if (
      first === alpha(pixel + 1) > 0 &&
      first === alpha(pixel + width) > 0 &&
      first === alpha(pixel + width + 1) > 0
    )
      continue;
    const inside = [pixel, pixel + 1, pixel + width + 1, pixel + width].map((corner) => alpha(corner) > 0);
    const crossings = [2 * pixel, 2 * pixel + 3, 2 * (pixel + width), 2 * pixel + 1];
    for (let edge = 0; edge < 4; edge++) {
      if (inside[edge] || !inside[(edge + 1) % 4]) continue;
      let exit = edge + 1;
      while (inside[(exit + 1) % 4]) exit++;
      following.set(crossings[edge], crossings[exit % 4]);
    }
  }
  const contours: Point[][] = [];
  for (let [crossing] of following) {
    const contour: Point[] = [];
    for (let next; (next = following.get(crossing)) !== undefined; crossing = next) {
      following.delete(crossing);
      const [pixel, isBetweenRows] = [crossing >> 1, crossing & 1];
      const share = alpha(pixel) / (alpha(pixel) - alpha(pixel + (isBetweenRows ? width : 1)));
      contour.push({
        x: (pixel % width) + 0.5 + (isBetweenRows ? 0 : share),
        y: Math.floor(pixel / width) + 0.5 + isBetweenRows * share,
      });
    }
    contours.push(contour);
  }
  return contours;
}

/** Douglas–Peucker. It starts from a point that is far out, which is a corner or on a curve. */
function simplified(contour: Point[]): Point[] {
  const [first] = contour;
  const start = contour.indexOf(contour.reduce((a, b) => (distance(b, first) > distance(a, first) ? b : a)));
  const points = [...contour.slice(start), ...contour.slice(0, start + 1)];
  const between = (from: number, to: number): Point[] => {
    const [a, b] = [points[from], points[to]];
    const length = distance(a, b);
    let [farthest, most] = [0, TOLERANCE];
    for (let i = from + 1; i < to; i++) {
      const gap = length ? Math.abs(side(a, b, points[i])) / length : distance(a, points[i]);
      if (gap > most) [farthest, most] = [i, gap];
    }
    return farthest ? [...between(from, farthest), ...between(farthest, to)] : [a];
  };
  return between(0, points.length - 1);
}

/** Puts back each corner that tracing has cut off, where the edges on either side meet. */
function sharpened(points: Point[]): Point[] {
  for (let i = 0; i < points.length && points.length > 3; i++) {
    const [a, b, c, d] = [-1, 0, 1, 2].map((step) => points.at((i + step) % points.length)!);
    if (distance(b, c) > CUT_CORNER) continue;
    const share = side(c, d, a) / (side(c, d, a) - side(c, d, b));
    const corner = { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) };
    if (!(distance(corner, b) < CUT_CORNER && distance(corner, c) < CUT_CORNER)) continue;
    points[(i + 1) % points.length] = corner;
    points.splice(i--, 1);
  }
  return points;
}

/** The outlines of what is drawn in an image, in its pixels. */
export const trace = (image: ImageData): Point[][] =>
  contoursOf(image)
    .map((contour) => sharpened(simplified(contour)))
    .filter(({ length }) => length > 2);
