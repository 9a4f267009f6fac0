// Set operations on areas, in whole numbers. The package's index would bring all of it, at twice the size.

import { ClipType, FillRule } from 'clipper2-ts/dist/Core.js';
import { Clipper64, PolyTree64, type PolyPath64 } from 'clipper2-ts/dist/Engine.js';
import type { Contour, Point, Region } from '../extrusion/contours.js';

/** Contours under the nonzero rule. */
export type Area = readonly Contour[];

function clipperOf(subject: Area, clip: Area = []): Clipper64 {
  const clipper = new Clipper64();
  clipper.preserveCollinear = false;
  clipper.addSubject(subject as Point[][]);
  clipper.addClip(clip as Point[][]);
  return clipper;
}

function combine(type: ClipType, subject: Area, clip?: Area, rule = FillRule.NonZero): Area {
  const result: Point[][] = [];
  clipperOf(subject, clip).execute(type, rule, result);
  return result;
}

/** What contours enclose, as contours that do not cross. */
export const filled = (contours: Area, isEvenOdd?: boolean): Area =>
  combine(ClipType.Union, contours, [], isEvenOdd ? FillRule.EvenOdd : FillRule.NonZero);

export const within = (area: Area, other: Area): Area => combine(ClipType.Intersection, area, other);

export const without = (area: Area, other: Area): Area => combine(ClipType.Difference, area, other);

export function regionsOf(area: Area): Region[] {
  const tree = new PolyTree64();
  clipperOf(area).execute(ClipType.Union, FillRule.NonZero, tree);
  const childrenOf = (parent: PolyPath64): PolyPath64[] =>
    Array.from({ length: parent.count }, (_, i) => parent.child(i));
  const inside = (parent: PolyPath64): Region[] =>
    childrenOf(parent).flatMap((outline) => {
      const holes = childrenOf(outline);
      return [[outline, ...holes].map(({ polygon }) => polygon!), ...holes.flatMap(inside)];
    });
  return inside(tree);
}
