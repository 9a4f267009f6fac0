import type { Frame } from '../../../kernel/frame/frame.js';
import type { Triple } from '../../geometry/index.js';
import { AXES, othersOf } from '../figure/matrices.js';
import { markedEdges } from '../layout/axis-labels.js';
import { pointOn, type BoxView, type ClipPoint } from '../layout/box-view.js';
import { inkOf, Strength } from './ink.js';
import { SOLID, type Quads } from './quads.js';

/** In clip space. It lets what lies on a wall show in front of the grid. */
const DEPTH_BIAS = 2e-4;

/** The part of a segment that is in the picture and past the near plane, divided by w. */
function clipped(from: ClipPoint, to: ClipPoint): ClipPoint[] | undefined {
  let [start, end] = [0, 1];
  for (let plane = 0; plane < 5; plane++) {
    const [a, b] = [from, to].map(
      (point) => point[3] * (plane < 4 ? 1.01 : 1) + (plane & 1 ? -1 : 1) * point[plane >> 1],
    );
    if (a < 0 && b < 0) return undefined;
    if (a < 0) start = Math.max(start, a / (a - b));
    if (b < 0) end = Math.min(end, a / (a - b));
  }
  if (start >= end) return undefined;
  return [start, end].map((share) => {
    const [x, y, z, w] = from.map((value, i) => value + share * (to[i] - value));
    return [x / w, y / w, Math.min(z / w + DEPTH_BIAS, 1), 1];
  });
}

/** Adds a figure's far walls with their grid, and the lines of its axes. */
export function addWalls(quads: Quads, frame: Frame, box: BoxView, hasGrid: boolean): void {
  const { axes, isFar, lettering } = box;
  const addLine = (from: Triple, to: Triple, strength: number): void => {
    const ends = clipped(box.toClip(from), box.toClip(to));
    if (ends) quads.addLine(ends[0], ends[1], inkOf(lettering, frame, strength));
  };
  const isWall = (axis: number, end: number): boolean =>
    isFar[axis][end] && othersOf(axis).every((other) => axes[other].side);

  for (const axis of hasGrid ? AXES : []) {
    const [first, second] = othersOf(axis);
    for (const end of [0, 1].filter((end) => isWall(axis, end))) {
      const fill = inkOf(lettering, frame, Strength.wall);
      quads.add((corner) => {
        const position = box.toClip(pointOn(axis, end, corner & 1, corner >> 1));
        position[2] += DEPTH_BIAS * position[3];
        return [position, SOLID, fill];
      });
      // The wall's rim is drawn once, below.
      const inner = (along: number): number[] =>
        box.ticks[along].ticks.map(({ share }) => share).filter((share) => Math.abs(share - 0.5) < 0.499);
      for (const share of inner(first))
        addLine(pointOn(axis, end, share, 0), pointOn(axis, end, share, 1), Strength.grid);
      for (const share of inner(second))
        addLine(pointOn(axis, end, 0, share), pointOn(axis, end, 1, share), Strength.grid);
    }
    for (let corner = 0; corner < 4; corner++) {
      const [a, b] = [corner & 1, corner >> 1];
      if (isWall(first, a) || isWall(second, b))
        addLine(pointOn(axis, 0, a, b), pointOn(axis, 1, a, b), Strength.rim);
    }
  }
  for (const edge of markedEdges(box))
    addLine(edge.at(0), edge.at(1), Strength.axis - (hasGrid ? Strength.rim : 0));
}
