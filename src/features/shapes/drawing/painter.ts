import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { getOrAdd } from '../../../support/collections.js';
import type { Color } from '../../../values/color.js';
import { after, boxOf, type Box, type Contour, type Point } from '../extrusion/contours.js';
import { forEachCrossing } from '../extrusion/crossings.js';
import { filled, within, without, type Area } from './areas.js';
import type { Clip, Figure, Group, Item } from './figure.js';
import { flatten } from './flatten.js';
import { strokeOutlines } from './stroke.js';

/** An area that shows one colour. Patches of different colours never overlap. */
export interface Patch {
  area: Area;
  box: Box;
  color: Color;
}

/** How many of the clipper's whole units span a drawing. */
export const GRID = 2 ** 22;

/** Counts something that takes time, and throws as soon as there is too much of it. */
function counter(what: string, limit: number): (count: number) => void {
  let total = 0;
  return (count) => {
    if ((total += count) <= limit) return;
    throw new Diagnostic('limit-exceeded', `it is past the limit of ${limit} ${what}. Simplify the drawing.`);
  };
}

const pointCounter = (): ((count: number) => void) => counter('points along its outlines', 100_000);

const patchOf = (area: Area, color: Color): Patch[] =>
  area.length ? [{ area, color, box: boxOf(area) }] : [];

const overlap = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.low < b.high && b.low < a.high;

export function over(top: Color, bottom: Color): Color {
  const under = bottom[3] * (1 - top[3]);
  const alpha = top[3] + under;
  const mix = (i: number): number => (top[i] * top[3] + bottom[i] * under) / alpha;
  return [mix(0), mix(1), mix(2), alpha];
}

/** A figure's contours in the drawing's own units. They may cross. */
function contoursOf(figure: Figure, tolerance: number, onPoints: (count: number) => void): Contour[] {
  const { a, b, c, d, e, f } = figure.matrix;
  const place = (points: Contour): Point[] =>
    points.map(({ x, y }) => ({ x: a * x + c * y + e, y: b * x + d * y + f }));
  const own = tolerance / Math.max(Math.hypot(a, b), Math.hypot(c, d));
  const lines = flatten(figure.d, own, onPoints);
  const { stroke } = figure;
  if (stroke?.isFixed) {
    const placed = lines.map((line) => ({ ...line, points: place(line.points) }));
    return strokeOutlines(placed, stroke, tolerance, onPoints);
  }
  return (stroke ? strokeOutlines(lines, stroke, own, onPoints) : lines.map(({ points }) => points)).map(
    place,
  );
}

const figuresIn = (items: Item[]): Figure[] =>
  items.flatMap((item) => ('items' in item ? figuresIn(item.items) : item));

/** Roughly the box around some items before any clip, after a further transform. */
export function boxOfItems(items: Item[], transform = new DOMMatrix()): Box {
  const onPoints = pointCounter();
  return boxOf(
    figuresIn(items).flatMap((figure) =>
      contoursOf({ ...figure, matrix: transform.multiply(figure.matrix) }, Infinity, onPoints),
    ),
  );
}

/** Works out what shows where. It cuts each figure out of those under it, so that no two faces share a place. */
export class Painter {
  readonly #onPoints = pointCounter();
  readonly #onCrossings = counter('places where an outline crosses itself', 50_000);
  readonly #onCuts = counter('points to compare where its shapes overlap', 2_000_000);

  /** `size` is about that of the drawing, and `tolerance` is a share of it. */
  constructor(
    private readonly size: number,
    private readonly tolerance: number,
  ) {}

  paint(items: Item[]): Patch[] {
    let patches: Patch[] = [];
    for (const item of items) {
      const added = 'items' in item ? this.#paintGroup(item) : patchOf(this.#areaOf(item), item.color);
      for (const patch of added) patches = this.#cover(patches, patch);
    }
    return patches;
  }

  #areaOf(figure: Figure): Area {
    const scale = GRID / this.size;
    // SVG's y points down.
    const contours = contoursOf(figure, this.tolerance * this.size, this.#onPoints)
      .map((contour) => contour.map(({ x, y }) => ({ x: Math.round(x * scale), y: Math.round(-y * scale) })))
      .filter((contour) => contour.every(({ x, y }) => Number.isSafeInteger(Math.abs(x) + Math.abs(y))));
    const edges = contours.flatMap((contour) => contour.map((from, i) => ({ from, to: after(contour, i) })));
    forEachCrossing(edges, () => this.#onCrossings(1));
    return filled(contours, figure.isEvenOdd);
  }

  #cut(operation: typeof within, area: Area, other: Area): Area {
    for (const contours of [area, other]) for (const { length } of contours) this.#onCuts(length);
    return operation(area, other);
  }

  #cover(patches: Patch[], top: Patch): Patch[] {
    const result: Patch[] = [];
    let bare = top.area;
    for (const patch of patches) {
      const isHidden = top.color[3] === 1;
      // Solid patches of one colour may overlap, since they are united in the end.
      if (!overlap(patch.box, top.box) || (isHidden && String(patch.color) === String(top.color))) {
        result.push(patch);
        continue;
      }
      // Only the contours near the new patch go through the clipper, or each dot would cost all those before it.
      const isNear = patch.area.map((contour) => overlap(boxOf([contour]), top.box));
      const near = patch.area.filter((_, i) => isNear[i]);
      const far = patch.area.filter((_, i) => !isNear[i]);
      result.push(...patchOf([...far, ...this.#cut(without, near, top.area)], patch.color));
      if (isHidden) continue;
      result.push(...patchOf(this.#cut(within, near, top.area), over(top.color, patch.color)));
      bare = this.#cut(without, bare, near);
    }
    return [...result, ...patchOf(bare, top.color)];
  }

  #keptBy({ items, isLuminance }: Clip): Area {
    const shows = ({ color: [red, green, blue, alpha] }: Patch): boolean =>
      alpha * (isLuminance ? 0.2125 * red + 0.7154 * green + 0.0721 * blue : 1) > 0.25;
    return this.paint(items).flatMap((patch) => (shows(patch) ? patch.area : []));
  }

  #paintGroup({ items, opacity, clips }: Group): Patch[] {
    const kept = clips.map((clip) => this.#keptBy(clip));
    let patches = this.paint(items);
    if (opacity < 1) patches = unite(patches);
    return patches.flatMap(({ area, color: [red, green, blue, alpha] }) =>
      patchOf(
        kept.reduce((rest, clip) => this.#cut(within, rest, clip), area),
        [red, green, blue, alpha * opacity],
      ),
    );
  }
}

/** One patch for each colour. */
export function unite(patches: Patch[]): Patch[] {
  const byColor = new Map<string, Patch[]>();
  for (const patch of patches) getOrAdd(byColor, String(patch.color), () => []).push(patch);
  return [...byColor.values()].flatMap((all) =>
    patchOf(filled(all.flatMap(({ area }) => area)), all[0].color),
  );
}
