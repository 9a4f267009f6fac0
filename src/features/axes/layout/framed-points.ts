import { NONE } from '../../../support/collections.js';
import type { Triple } from '../../geometry/index.js';
import { worldMatrix, worldSphere, type Space, type SpatialObject } from '../../mesh/index.js';
import { widen } from '../figure/contents.js';
import { boxInWorld, hasOtherMeshes, type FigureObject, type Span } from '../figure/figure.js';
import { CORNERS, perAxis, transformed, type Matrix } from '../figure/matrices.js';

const emptySpans = (): Span[] => perAxis((): Span => [Infinity, -Infinity]);

const cornersOf = (spans: readonly Span[]): Triple[] =>
  spans[0][0] <= spans[0][1] ? CORNERS.map((corner) => perAxis((axis) => spans[axis][corner[axis]])) : [];

/** The corners of a box in the world around the meshes at and under an object. */
export function cornersAround(root: SpatialObject): Triple[] {
  const spans = emptySpans();
  const visit = (object: SpatialObject): void => {
    const bounds = object.geometry?.bounds;
    const world = worldMatrix([], object) as Matrix;
    for (const corner of bounds ? cornersOf(perAxis((axis) => [bounds.min[axis], bounds.max[axis]])) : NONE)
      transformed(corner, world).forEach((x, axis) => widen(spans[axis], [x, x]));
    object.children.forEach(visit);
  };
  visit(root);
  return cornersOf(spans);
}

export const boxCorners = (object: FigureObject): Triple[] =>
  CORNERS.map((corner) => transformed(corner, boxInWorld(object)));

/** The corners of a box around the meshes that are in no figure. It goes by their spheres, which hold still as they spin. */
export function cornersOfOthers(space: Space, figures: readonly FigureObject[]): Triple[] {
  if (!hasOtherMeshes(space.layer)) return [];
  const inFigures = new Set(figures.flatMap(({ node }) => node.figure!.meshes));
  const spans = emptySpans();
  for (const mesh of space.meshes) {
    const { center, radius } = worldSphere(mesh);
    if (inFigures.has(mesh) || radius === Infinity || mesh.geometry?.shape === 'screen') continue;
    spans.forEach((span, axis) => widen(span, [center[axis] - radius, center[axis] + radius]));
  }
  return cornersOf(spans);
}
