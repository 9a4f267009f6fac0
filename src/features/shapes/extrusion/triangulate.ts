import earcut from 'earcut';
import { boxOf, sizeOf, type Contour } from './contours.js';

/** The triangles of a face, as indices into its rings' points. */
export function triangulate(rings: readonly Contour[]): number[] {
  const box = boxOf(rings);
  const size = sizeOf(box);
  let count = 0;
  const holes = rings.slice(0, -1).map(({ length }) => (count += length));
  // Earcut drops points that are in line, which would leave cracks beside the walls. A slight bend keeps them.
  const bent = rings.flat().flatMap((point) => {
    const [x, y] = [(point.x - box.left) / size, (point.y - box.low) / size];
    return [x + 1e-7 * y * y, y + 3.7e-8 * x * x];
  });
  return earcut(bent, holes);
}
