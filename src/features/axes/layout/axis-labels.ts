// Puts each axis's numbers and title along one of the four edges of the box that run its way.

import type { Triple } from '../../geometry/index.js';
import { AXES, othersOf } from '../figure/matrices.js';
import { pointOn, type BoxView } from './box-view.js';
import { labelFor, thinned, type Label, type Point, type Rect, type Sheet } from './sheet.js';
import { titleWith } from './ticks.js';

/** In CSS pixels. */
export const TICK_LENGTH = 4;
export const TICK_GAP = 4;
export const TITLE_GAP = 6;
/** An edge is sampled at these places, to find how much of it is in the picture. */
const SAMPLES = Array.from({ length: 17 }, (_, i) => i / 16);

export interface Edge {
  readonly axis: number;
  at(share: number): Triple;
  /** The ends of the part that is in the picture. */
  readonly ends: readonly [Point, Point];
  /** In the picture, at a right angle to the edge and away from the box. */
  readonly outwards: Point;
  readonly merit: number;
}

const isInside = ({ width, height }: BoxView, [x, y]: Point): boolean =>
  x >= 0 && x <= width && y >= 0 && y <= height;

function edgeAt(box: BoxView, axis: number, first: number, second: number): Edge | undefined {
  const farWalls = othersOf(axis).filter(
    (other, i) => box.axes[other].side && box.isFar[other][i ? second : first],
  ).length;
  const isFlat = box.axes.some(({ side }) => !side);
  // An edge between two near walls would be in front of the data.
  if (!farWalls && !isFlat) return undefined;
  const at = (share: number): Triple => pointOn(axis, share, first, second);
  const seen = SAMPLES.filter((share) => isInside(box, box.toPicture(at(share))));
  if (seen.length < 2) return undefined;
  const [from, to] = [seen[0], seen.at(-1)!].map((share) => box.toPicture(at(share)));
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (length < 1.5 * box.lettering.numberSize) return undefined;
  const across: Point = [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
  const [x, y] = box.toPicture(
    pointOn(axis, seen[0], first + (0.5 - first) / 50, second + (0.5 - second) / 50),
  );
  const sign = (from[0] - x) * across[0] + (from[1] - y) * across[1] < 0 ? -1 : 1;
  const outwards: Point = [sign * across[0], sign * across[1]];
  // As on paper, numbers go to the left of the upright axis and below the others.
  const side = axis === box.upright ? 0.1 * outwards[1] - outwards[0] : outwards[1] - 0.1 * outwards[0];
  const isOnOutline = isFlat || farWalls === 1;
  return {
    axis,
    at,
    ends: [from, to],
    outwards,
    merit: side + 3 * +isOnOutline + (4 * seen.length) / SAMPLES.length,
  };
}

/** The edge that each axis is marked on, if any is long enough in the picture. */
export const markedEdges = (box: BoxView): Edge[] =>
  AXES.flatMap((axis) =>
    [0, 1, 2, 3]
      .flatMap((corner) => (box.axes[axis].side && edgeAt(box, axis, corner & 1, corner >> 1)) || [])
      .sort((a, b) => b.merit - a.merit)
      .slice(0, 1),
  );

/** Half of a rectangle's size in a direction. */
const reachOf = ({ width, height }: Rect, [x, y]: Point): number =>
  (Math.abs(x) * width + Math.abs(y) * height) / 2;

/** Moves a label out from a point of an edge, until all of it is `gap` clear of the edge. */
function standOff(label: Label, [x, y]: Point, outwards: Point, gap: number): Label {
  // A wide label hangs from its near end, which keeps it beside its own tick.
  const sideways = (Math.max(-1, Math.min(2 * outwards[0], 1)) * Math.max(label.width - label.height, 0)) / 2;
  const distance = gap + reachOf(label, outwards) - sideways * outwards[0];
  return Object.assign(label, { x: x + sideways + distance * outwards[0], y: y + distance * outwards[1] });
}

/** Returns the numbers of an edge that have room beside one another, and writes its title and tick marks. */
function markEdge(sheet: Sheet, box: BoxView, { axis, at, ends, outwards }: Edge): readonly Label[] {
  const { lettering } = box;
  const ticks = box.ticks[axis];
  const items = ticks.ticks.flatMap(({ share, text, rank }) => {
    const from = box.toPicture(at(share));
    if (!isInside(box, from)) return [];
    const to: Point = [from[0] + TICK_LENGTH * outwards[0], from[1] + TICK_LENGTH * outwards[1]];
    const label = standOff(labelFor(text, lettering), from, outwards, TICK_LENGTH + TICK_GAP);
    sheet.pullIn(label, TICK_LENGTH + TICK_GAP);
    return { label, rank, stroke: { from, to, lettering } };
  });
  const kept = thinned(items);
  sheet.strokes.push(...kept.map(({ stroke }) => stroke));

  const text = titleWith(box.axes[axis].title, ticks);
  const isTurned = Math.abs(outwards[1]) < 0.35 && lettering.widthOf(text, 1) > 1.5;
  const room = (isTurned ? 0.8 * sheet.height : 0.45 * sheet.width) - 2 * TITLE_GAP;
  const title = labelFor(lettering.shortened(text, lettering.titleSize, room), lettering, true, isTurned);
  const numbersReach = Math.max(0, ...items.map(({ label }) => 2 * reachOf(label, outwards)));
  // The title slides along the edge if its middle is taken.
  for (const share of text ? [0.5, 0.35, 0.65, 0.2, 0.8] : []) {
    const place = [0, 1].map((i) => ends[0][i] + share * (ends[1][i] - ends[0][i])) as unknown as Point;
    const distance = TICK_LENGTH + TICK_GAP + numbersReach + TITLE_GAP + reachOf(title, outwards);
    Object.assign(title, { x: place[0] + distance * outwards[0], y: place[1] + distance * outwards[1] });
    sheet.pullIn(title);
    if (sheet.write(title)) break;
  }
  return kept.map(({ label }) => label);
}

/** Titles come first. Of two numbers that meet at a corner, that of the earlier axis stays. */
export function labelAxes(sheet: Sheet, box: BoxView): void {
  const numbers = markedEdges(box).flatMap((edge) => markEdge(sheet, box, edge));
  for (const label of numbers) sheet.write(label);
}
