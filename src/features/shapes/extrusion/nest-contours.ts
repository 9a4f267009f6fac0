import { after, areaOf, side, type Contour, type Point, type Region } from './contours.js';

export function contains(contour: Contour, point: Point): boolean {
  let isInside = false;
  contour.forEach((a, i) => {
    const b = after(contour, i);
    if (a.y > point.y !== b.y > point.y && side(a, b, point) > 0 === b.y > a.y) isInside = !isInside;
  });
  return isInside;
}

/** Sorts contours that do not cross into outlines and their holes, whichever way each is wound. */
export function nestContours(contours: readonly Contour[]): Region[] {
  const regions: Contour[][] = [];
  /** Smallest first. Only an outline has a region. */
  const placed: { contour: Contour; region?: Contour[] }[] = [];
  const measured = contours.map((contour) => ({ contour, area: areaOf(contour) })).filter(({ area }) => area);
  for (const { contour, area } of measured.sort((a, b) => Math.abs(b.area) - Math.abs(a.area))) {
    // Contours may touch at a corner, so the test is made in the middle of an edge.
    const [a, b] = contour;
    const middle = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
    const around = placed.find((other) => contains(other.contour, middle))?.region;
    const wound = area > 0 === !around ? contour : [...contour].reverse();
    const region = around ? undefined : [wound];
    if (region) regions.push(region);
    else around!.push(wound);
    placed.unshift({ contour, region });
  }
  return regions;
}
